import type { Case, ConflictGroup, FailureGroup, Group, LoopGroup, MessageGroup, ReplayGroup } from './results.ts';

export interface Period {
  /** In milliseconds. */
  since?: number;
  until?: number;
}

/** A line without a time is in every period. */
export function isWithin({ since, until }: Period, time: string | undefined): boolean {
  if (time === undefined || (since ?? until) === undefined) return true;
  const at = Date.parse(time);
  return !(at < (since ?? -Infinity) || at >= (until ?? Infinity));
}

const EMPTY = { count: 0, sessions: 0 };
const MOST_REMEMBERED = 200_000;

const latestFirst = (a: Case, b: Case): number =>
  Number((b.time ?? '') > (a.time ?? '')) - Number((b.time ?? '') < (a.time ?? ''));

/** Groups of cases, in bounded memory however many cases there are. */
class Groups<Whole extends Group<Kept>, Kept extends Case = Whole['cases'][number]> {
  readonly #groups = new Map<string, { group: Omit<Whole, keyof Group> & Group<Kept>; lastFile: string }>();
  readonly #firstSeenIn = new Map<string, string>();
  readonly #limits: Period & { cases: number };
  readonly #order: (a: Kept, b: Kept) => number;

  /** Cases for which `isGrave` holds are kept before the others. */
  constructor(limits: Period & { cases: number }, isGrave: (one: Kept) => boolean = () => false) {
    this.#limits = limits;
    this.#order = (a, b) => Number(isGrave(b)) - Number(isGrave(a)) || latestFirst(a, b);
  }

  /** The group that took the case. Undefined for one outside the period, or one that a forked session copied. */
  add(cause: readonly unknown[], start: Omit<Whole, keyof Group>, one: Kept) {
    const key = JSON.stringify(cause);
    if (!isWithin(this.#limits, one.time) || this.#isCopy(key, one)) return undefined;
    const entry = this.#groups.get(key) ?? { group: { ...start, ...EMPTY, cases: [] }, lastFile: '' };
    this.#groups.set(key, entry);
    const { group } = entry;
    group.count++;
    if (entry.lastFile !== one.file) group.sessions++;
    entry.lastFile = one.file;
    if (group.cases.push(one) > 2 * this.#limits.cases) group.cases = this.#kept(group.cases);
    return group;
  }

  /** The largest first. */
  list() {
    return Array.from(this.#groups.values(), ({ group }) => ({ ...group, cases: this.#kept(group.cases) })).sort(
      (a, b) => b.count - a.count,
    );
  }

  #kept(cases: Kept[]): Kept[] {
    return cases.sort(this.#order).slice(0, this.#limits.cases);
  }

  #isCopy(key: string, { time, excerpt, file }: Kept): boolean {
    if (time === undefined) return false;
    const mark = `${time} ${key.length} ${excerpt.length}`;
    const first = this.#firstSeenIn.get(mark);
    if (first === undefined && this.#firstSeenIn.size < MOST_REMEMBERED) this.#firstSeenIn.set(mark, file);
    return first !== undefined && first !== file;
  }
}

/** All that the sessions so far have shown. */
export const openTally = (limits: Period & { cases: number }) => ({
  period: limits,
  conflicts: new Groups<ConflictGroup>(limits, ({ marks }) => marks.noBypass.result === 'missed'),
  messages: new Groups<MessageGroup>(limits),
  failedOpen: new Groups<FailureGroup>(limits),
  stopLoops: new Groups<LoopGroup>(limits),
  replayed: new Groups<ReplayGroup>(limits, ({ outcome }) => outcome !== 'refused'),
  calls: { replayed: 0, unjudged: 0 },
  /** The reason for each part of a policy that some session's replay left out. */
  notReplayed: new Map<string, string>(),
});

export type Tally = ReturnType<typeof openTally>;
