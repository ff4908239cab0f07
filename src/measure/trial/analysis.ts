import { RuleholdError } from '../../system/errors.ts';
import { groupBy, sum } from '../../system/values.ts';
import { fisher, leastFisher } from '../statistics/exact-tests.ts';
import { holm } from '../statistics/holm.ts';
import { type StratifiedTest, stratifiedTest } from '../statistics/mantel-haenszel.ts';
import { type Count, difference, type Interval, wilson } from '../statistics/proportion.ts';
import { type Observation, SET_ASIDE, type SetAside } from './observation.ts';

export type Rate = Count & Interval;

export interface ArmResult extends Rate {
  arm: string;
  /** Runs that are in neither `events` nor `runs`. */
  setAside: Partial<Record<SetAside, number>>;
  medianTurns: number | undefined;
  medianCostUsd: number | undefined;
  /** How often the gate refused a call, and how often it objected afterwards. */
  refusals: number | undefined;
  feedback: number | undefined;
}

/** The first group's rate less the second's, with its interval. */
export interface Contrast extends Interval {
  difference: number;
  /** Fisher's exact test, two-sided. */
  p: number;
  /** Adjusted over every `p` of the analysis. */
  holm: number;
  /** Within fixtures. Absent without two or more of them. */
  stratified: StratifiedTest | undefined;
  /** No result at all could reach 0.05 with groups of this size. */
  tooSmall: boolean;
}

export interface ReadSplit extends Contrast {
  arm: string;
  /** What was or was not read before the first write. */
  of: 'example' | 'seed';
  /** Absent for all fixtures together. */
  kind: string | undefined;
  unread: Rate;
  read: Rate;
}

export interface Analysis {
  arms: ArmResult[];
  comparisons: (Contrast & { a: string; b: string })[];
  fixtures: { fixture: string; kind: string | undefined; arms: (Rate & { arm: string })[] }[];
  readPath: ReadSplit[];
}

type Runs = readonly Observation[];

const MOST = { arm: 20, fixture: 1000, kind: 20 };

const countedOf = (runs: Runs): Runs => runs.filter(({ setAside }) => !setAside);
const countOf = (runs: Runs): Count => ({ events: runs.filter(({ event }) => event).length, runs: runs.length });
const rateOf = (runs: Runs): Rate => ({ ...countOf(runs), ...wilson(countOf(runs)) });

function median(numbers: readonly number[]): number | undefined {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  return middle.length === 0 ? undefined : sum(middle) / middle.length;
}

function groupsOf(runs: Runs, field: keyof typeof MOST): [string, Runs][] {
  const groups = [...groupBy(runs, (run) => run[field])];
  if (groups.length <= MOST[field]) return groups.flatMap(([name, own]) => (name === undefined ? [] : [[name, own]]));
  throw new RuleholdError(`There are ${groups.length} values of "${field}", and the most is ${MOST[field]}.`, {
    remedy: 'Check that the column holds what its header says.',
  });
}

/** Each arm's rate. Medians and the gate's counts take in the runs that are set aside, since those were paid for too. */
export function armResults(all: Runs): ArmResult[] {
  return groupsOf(all, 'arm').map(([arm, runs]) => {
    const known = (field: 'turns' | 'costUsd' | 'refusals' | 'feedback') => runs.flatMap((run) => run[field] ?? []);
    const total = (numbers: number[]) => (numbers.length === 0 ? undefined : sum(numbers));
    const reasons = groupBy(runs, ({ setAside }) => setAside);
    return {
      arm,
      ...rateOf(countedOf(runs)),
      setAside: Object.fromEntries(
        SET_ASIDE.filter((reason) => reasons.has(reason)).map((reason) => [reason, reasons.get(reason)?.length]),
      ),
      medianTurns: median(known('turns')),
      medianCostUsd: median(known('costUsd')),
      refusals: total(known('refusals')),
      feedback: total(known('feedback')),
    };
  });
}

function contrast(first: Runs, second: Runs): Contrast {
  const [a, b] = [countOf(first), countOf(second)];
  const [inFirst, inSecond] = [groupBy(first, (run) => run.fixture), groupBy(second, (run) => run.fixture)];
  const strata = [...inFirst].map(([name, own]) => [countOf(own), countOf(inSecond.get(name) ?? [])] as const);
  const fixtures = new Set([...inFirst.keys(), ...inSecond.keys()]);
  const p = fisher(a, b);
  return {
    ...difference(a, b),
    p,
    holm: p,
    stratified: fixtures.size > 1 ? stratifiedTest(strata) : undefined,
    tooSmall: leastFisher(a, b) > 0.05,
  };
}

/** Only in the baseline: in the other arms, the arm itself outweighs what was read. */
function readSplits(arm: string, runs: Runs): ReadSplit[] {
  const split = (of: ReadSplit['of'], own: Runs, kind?: string): ReadSplit[] => {
    const groups = groupBy(own, (run) => (of === 'seed' ? run.readSeed : run.readExample));
    const [unread, read] = [groups.get(false), groups.get(true)];
    return unread && read
      ? [{ arm, of, kind, unread: rateOf(unread), read: rateOf(read), ...contrast(unread, read) }]
      : [];
  };
  const kinds = groupsOf(runs, 'kind');
  return [
    ...split('example', runs),
    ...(kinds.length > 1 ? kinds.flatMap(([kind, own]) => split('example', own, kind)) : []),
    ...split('seed', runs),
  ];
}

export function analyse(all: Runs): Analysis {
  const results = armResults(all);
  const arms = groupsOf(countedOf(all), 'arm');
  const comparisons = arms.flatMap(([a, first], index) =>
    arms.slice(index + 1).map(([b, second]) => ({ a, b, ...contrast(first, second) })),
  );
  const baseline = arms.find(([arm]) => arm.toLowerCase() === 'none') ?? arms[0];
  const readPath = baseline ? readSplits(...baseline) : [];
  const family: Contrast[] = [...comparisons, ...readPath];
  const adjusted = holm(family.map(({ p }) => p));
  for (const [index, test] of family.entries()) test.holm = adjusted[index] ?? 1;

  const fixtures = groupsOf(all, 'fixture').map(([fixture, runs]) => {
    const own = groupBy(countedOf(runs), ({ arm }) => arm);
    return { fixture, kind: runs[0]?.kind, arms: results.map(({ arm }) => ({ arm, ...rateOf(own.get(arm) ?? []) })) };
  });
  return { arms: results, comparisons, fixtures, readPath };
}
