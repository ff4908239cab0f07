import type { Clash, Rule } from '../model/rule.ts';
import { CHOICE } from './compare/choices.ts';
import type { Comparison, Verdict } from './compare/claims.ts';
import { isUnlikely } from './compare/likely/doubts.ts';
import { LIKELY } from './compare/likely/index.ts';
import { NAME } from './compare/names.ts';
import { NUMBER } from './compare/numbers.ts';
import { EXEMPTION, POLARITY } from './compare/polarity.ts';
import { SEQUENCE } from './compare/sequences.ts';
import { readingOf } from './directives.ts';

/** A rule is compared with at most this many others for one key, so that no input makes the work quadratic. */
const MOST_CANDIDATES = 100;

type Report = (seeker: Rule, found: Rule, verdict: Verdict) => void;
/** Searches one group after another. The first `kept` of `rules` are those of the last group, and have been compared. */
type Search = (rules: readonly Rule[], kept: number, isOpen: (a: Rule, b: Rule) => boolean, report: Report) => void;

interface Entry<Item> {
  rule: Rule;
  item: Item;
  keys: ReadonlySet<string>;
  /** Worked out once there is something to find. */
  sought?: readonly (readonly string[])[];
}

function searchFor<Item>({ itemsOf, filedUnder, looksFor, compare, mostFiled = Infinity }: Comparison<Item>): Search {
  const entriesByRule: Entry<Item>[][] = [];
  const index = new Map<string, Entry<Item>[]>();
  const candidatesFor = (keys: readonly string[]): Entry<Item>[] => {
    const [fewest = []] = keys.map((key) => index.get(key) ?? []).sort((a, b) => a.length - b.length);
    return fewest.length > mostFiled ? [] : fewest.slice(0, MOST_CANDIDATES);
  };
  return (rules, kept, isOpen, report) => {
    // Groups start with the same files, which stay in the index. What is dropped is last under each of its keys.
    for (const entries of entriesByRule.splice(kept))
      for (const { keys } of entries) for (const key of keys) index.get(key)?.pop();
    const newKeys = new Set<string>();
    const file = (entry: Entry<Item>): Entry<Item> => {
      for (const key of entry.keys) {
        newKeys.add(key);
        const filed = index.get(key);
        if (filed) filed.push(entry);
        else index.set(key, [entry]);
      }
      return entry;
    };
    for (const rule of rules.slice(kept))
      entriesByRule.push(itemsOf(rule).map((item) => file({ rule, item, keys: new Set(filedUnder(item)) })));
    if (index.size === 0) return;
    entriesByRule.forEach((entries, at) => {
      // A rule that was kept can meet only what is new.
      const filedKeys = at < kept ? newKeys : index;
      const mayFind = (keys: readonly string[]): boolean => keys.some((key) => filedKeys.has(key));
      for (const entry of entries) {
        const { rule, item } = entry;
        entry.sought ??= looksFor(item);
        if (!entry.sought.some(mayFind)) continue;
        for (const other of new Set(entry.sought.flatMap(candidatesFor))) {
          const verdict = other.rule !== rule && isOpen(rule, other.rule) && compare(item, other.item);
          if (verdict) report(rule, other.rule, verdict);
        }
      }
    });
  };
}

/** A rule that says nothing clashes with none. */
export function saysSomething(rule: Rule): boolean {
  const { sentences, directives } = readingOf(rule);
  return sentences.length > 0 || directives.length > 0;
}

/** Where a pair clashes in several ways, the first names it. */
const newSearches = (): Search[] => [
  searchFor(CHOICE),
  searchFor(NUMBER),
  searchFor(POLARITY),
  searchFor(EXEMPTION),
  searchFor(SEQUENCE),
  searchFor(NAME),
  searchFor(LIKELY),
];

function clashesIn(groups: Iterable<readonly Rule[]>): Clash[] {
  const clashes: Clash[] = [];
  const reported = new Map<Rule, Set<Rule>>();
  const lastGroup = new Map<Rule, readonly Rule[]>();
  // Two rules that were last seen in the same group have been compared.
  const isNew = (a: Rule, b: Rule): boolean => !lastGroup.has(a) || lastGroup.get(a) !== lastGroup.get(b);
  const isReported = (a: Rule, b: Rule): boolean =>
    reported.get(a)?.has(b) === true || reported.get(b)?.has(a) === true;
  const isOpen = (a: Rule, b: Rule): boolean => isNew(a, b) && !isReported(a, b);
  const searches = newSearches();
  let previous: readonly Rule[] = [];
  for (const whole of groups) {
    const group = whole.filter(saysSomething);
    const [first] = group;
    if (!first || group.every((rule) => !isNew(rule, first))) continue;
    const position = new Map(group.map((rule, at) => [rule, at]));
    const report: Report = (seeker, found, { kind, subject, excuses }) => {
      reported.set(seeker, (reported.get(seeker) ?? new Set<Rule>()).add(found));
      const keepsOrder = kind === 'waiver' ? !excuses : (position.get(seeker) ?? 0) < (position.get(found) ?? 0);
      clashes.push({ kind, subject, a: keepsOrder ? seeker : found, b: keepsOrder ? found : seeker });
    };
    const rules = [...position.keys()];
    // The group holds a new pair, so it differs from the last one somewhere.
    const kept = rules.findIndex((rule, at) => rule !== previous[at]);
    for (const search of searches) search(rules, kept, isOpen, report);
    previous = rules;
    for (const rule of group) lastGroup.set(rule, group);
  }
  return clashes;
}

/** The clashes inside each group of rules that are sent together. Each pair is reported once, the earlier as `a`. */
export const findClashes = (groups: Iterable<readonly Rule[]>): Clash[] =>
  clashesIn(groups).filter(({ a, b }) => !isUnlikely(a, b));

/**
 * How two rules clash, if they do. For a waiver, the result's `b` is the one that excuses itself. A low score does not
 * overrule this: it decides what an agent is told to do, where a miss costs more than a false alarm.
 */
export const clashBetween = (a: Rule, b: Rule): Clash | undefined => clashesIn([[a, b]])[0];
