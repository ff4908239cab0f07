import type { Clash, Rule } from '../model/rule.ts';
import { CHOICE } from './compare/choices.ts';
import type { Comparison, Verdict } from './compare/claims.ts';
import { LIKELY } from './compare/likely/index.ts';
import { NAME } from './compare/names.ts';
import { NUMBER } from './compare/numbers.ts';
import { EXEMPTION, POLARITY } from './compare/polarity.ts';
import { SEQUENCE } from './compare/sequences.ts';
import { readingOf } from './directives.ts';

/** A rule is compared with at most this many others for one key, so that no input makes the work quadratic. */
const MOST_CANDIDATES = 100;

type Report = (seeker: Rule, found: Rule, verdict: Verdict) => void;
type Search = (rules: readonly Rule[], isOpen: (a: Rule, b: Rule) => boolean, report: Report) => void;

function searchFor<Item>({ itemsOf, filedUnder, looksFor, compare, mostFiled = Infinity }: Comparison<Item>): Search {
  return (rules, isOpen, report) => {
    const entries = rules.flatMap((rule) => itemsOf(rule).map((item) => ({ rule, item })));
    const index = new Map<string, typeof entries>();
    for (const entry of entries)
      for (const key of new Set(filedUnder(entry.item))) {
        const filed = index.get(key);
        if (filed) filed.push(entry);
        else index.set(key, [entry]);
      }
    const candidatesFor = (keys: readonly string[]): typeof entries => {
      const [fewest = []] = keys.map((key) => index.get(key) ?? []).sort((a, b) => a.length - b.length);
      return fewest.length > mostFiled ? [] : fewest.slice(0, MOST_CANDIDATES);
    };
    for (const { rule, item } of entries) {
      for (const other of new Set(looksFor(item).flatMap(candidatesFor))) {
        const verdict = other.rule !== rule && isOpen(rule, other.rule) && compare(item, other.item);
        if (verdict) report(rule, other.rule, verdict);
      }
    }
  };
}

/** A rule that says nothing clashes with none. */
export function saysSomething(rule: Rule): boolean {
  const { sentences, directives } = readingOf(rule);
  return sentences.length > 0 || directives.length > 0;
}

/** Where a pair clashes in several ways, the first names it. */
const SEARCHES = [
  searchFor(CHOICE),
  searchFor(NUMBER),
  searchFor(POLARITY),
  searchFor(EXEMPTION),
  searchFor(SEQUENCE),
  searchFor(NAME),
  searchFor(LIKELY),
];

/** The clashes inside each group of rules that are sent together. Each pair is reported once, the earlier as `a`. */
export function findClashes(groups: Iterable<readonly Rule[]>): Clash[] {
  const clashes: Clash[] = [];
  const reported = new Map<Rule, Set<Rule>>();
  const lastGroup = new Map<Rule, readonly Rule[]>();
  // Two rules that were last seen in the same group have been compared.
  const isNew = (a: Rule, b: Rule): boolean => !lastGroup.has(a) || lastGroup.get(a) !== lastGroup.get(b);
  const isReported = (a: Rule, b: Rule): boolean =>
    reported.get(a)?.has(b) === true || reported.get(b)?.has(a) === true;
  const isOpen = (a: Rule, b: Rule): boolean => isNew(a, b) && !isReported(a, b);
  for (const whole of groups) {
    const group = whole.filter(saysSomething);
    const [first] = group;
    if (!first || group.every((rule) => !isNew(rule, first))) continue;
    const position = new Map(group.map((rule, at) => [rule, at]));
    const report: Report = (seeker, found, { excuses, ...verdict }) => {
      reported.set(seeker, (reported.get(seeker) ?? new Set<Rule>()).add(found));
      const keepsOrder =
        verdict.kind === 'waiver' ? !excuses : (position.get(seeker) ?? 0) < (position.get(found) ?? 0);
      clashes.push({ ...verdict, a: keepsOrder ? seeker : found, b: keepsOrder ? found : seeker });
    };
    for (const search of SEARCHES) search([...position.keys()], isOpen, report);
    for (const rule of group) lastGroup.set(rule, group);
  }
  return clashes;
}

/** How two rules clash, if they do. For a waiver, the result's `b` is the one that excuses itself. */
export const clashBetween = (a: Rule, b: Rule): Clash | undefined => findClashes([[a, b]])[0];
