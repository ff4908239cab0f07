import type { Tier } from '../../model/order.ts';
import type { Place } from '../../model/place.ts';
import type { Layer } from '../../model/source.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { didYouMean } from '../../system/suggest.ts';
import { groupBy } from '../../system/values.ts';
import { selectorOf, SOURCE_NAMES } from '../selector.ts';
import { splitPasted } from './pasted.ts';
import { type Decided, rulingOn } from './ruling.ts';
import { type Origin, type Setting, tierOf } from './tiers.ts';

/** One instruction that competes with others. It needs `from`, `tier`, or the fields of a Rule. */
export interface Directive extends Origin {
  text: string;
  /** A layer, a run-time source such as `user-message`, a file, or `FILE#Heading`. */
  from?: string;
  /** Only directives on the same subject compete. Those without one compete with each other. */
  subject?: string;
}

export interface Standing<Given extends Directive = Directive> {
  /** As it was given. */
  directive: Given;
  /** Its text without what was pasted. */
  instruction: string;
  tier?: Tier;
}

export interface Resolution<Given extends Directive = Directive> {
  subject?: string;
  /** Absent if the order does not decide. */
  winner?: Standing<Given>;
  /** Those that nothing beats, when there is no winner. */
  undecided: Standing<Given>[];
  /** `place` is the line of the policy that goes against it. */
  losers: (Standing<Given> & { why: string; place: Place })[];
  /** Those that were all pasted text, and took no part. */
  ignored: Given[];
  why: string;
}

export interface ResolveOptions {
  /** Where a relative path in `from` starts. The default is the project's root. */
  base?: string;
  /** Only a host knows a file's layer for certain. Where this gives none, it is told from the path. */
  knownLayerOf?: (file: string) => Layer | undefined;
}

function layerOf(machine: Machine, file: string, { knownLayerOf }: ResolveOptions): Layer | undefined {
  const known = knownLayerOf?.(file);
  if (known) return known;
  if (isInside(projectRootOf(machine), file)) return 'project';
  if (machine.home === undefined || !isInside(machine.home, file)) return undefined;
  return /(?:^|\/)memor(?:y|ies)\//.test(relativePosix(machine.home, file)) ? 'memory' : 'user';
}

function originOf({ policy, machine }: Setting, directive: Directive, options: ResolveOptions): Origin {
  const { from, tier } = directive;
  const names = (policy.orders ?? []).flatMap(({ tiers }) => tiers.map(({ name }) => name));
  if (tier !== undefined && !names.includes(tier)) {
    const remedy = names.length === 0 ? 'Declare an order first.' : didYouMean(tier, names);
    throw new RuleholdError(`There is no tier "${tier}".`, { remedy });
  }
  if (from === undefined) return directive;
  const selector = selectorOf(from);
  if (selector?.kind === 'layer') return { ...directive, layer: selector.layer };
  if (selector?.kind === 'run-time') return { ...directive, source: selector.source };
  if (selector?.kind === 'file') {
    const file = resolvePath(machine, options.base ?? projectRootOf(machine), selector.path);
    const headings = selector.section === undefined ? directive.headings : [selector.section];
    return { ...directive, file, headings, layer: directive.layer ?? layerOf(machine, file, options) };
  }
  if (names.includes(from)) return { ...directive, tier: from };
  const remedy = didYouMean(from, [...new Set([...names, ...SOURCE_NAMES])]);
  throw new RuleholdError(`"${from}" is no tier, layer, run-time source or path.`, { remedy });
}

type Entry<Given extends Directive> = Origin & { text: string; standing: Standing<Given> };

function enter<Given extends Directive>(setting: Setting, directive: Given, options: ResolveOptions): Entry<Given> {
  const origin = originOf(setting, directive, options);
  const tier = tierOf(setting, origin);
  const sources = origin.tier === undefined ? [origin.source] : tier?.sources.map(({ written }) => written);
  const text = sources?.includes('user-message') ? splitPasted(directive.text).instruction : directive.text;
  return { ...origin, text, standing: { directive, instruction: text, tier } };
}

const sortKey = ({ standing: { tier, directive }, time }: Entry<Directive>): string =>
  [String(tier?.rank ?? 999).padStart(3, '0'), directive.text, directive.from, directive.file, time].join('\0');

const inTextOrder = (a: string, b: string): number => Number(a > b) - Number(a < b);

function resolveOne<Given extends Directive>(setting: Setting, all: Entry<Given>[]): Resolution<Given> {
  // Sorting first keeps every part of the answer, its wording too, free of the order of the input.
  const sorted = all.toSorted((a, b) => inTextOrder(sortKey(a), sortKey(b)));
  const entries = sorted.filter(({ text }) => text.trim() !== '');
  const ignored = sorted.filter((entry) => !entries.includes(entry)).map(({ standing }) => standing.directive);
  const wins = entries
    .flatMap((a, index) => entries.slice(index + 1).map((b) => rulingOn(a, b, setting)))
    .filter((ruling): ruling is Decided<Entry<Given>> => !ruling.undecided);
  const beaten = new Set(wins.map(({ loser }) => loser));
  const winsOfUnbeaten = wins.filter(({ winner }) => !beaten.has(winner));
  const defeats = groupBy(winsOfUnbeaten, ({ loser }) => loser);
  const losers = entries.flatMap((entry) => {
    const [defeat] = defeats.get(entry) ?? [];
    if (!defeat) return [];
    const { loserTier: tier = entry.standing.tier, why, place } = defeat;
    return [{ ...entry.standing, tier, why, place }];
  });

  const left = entries.filter((entry) => !defeats.has(entry));
  const [first, second] = left;
  const rest = { subject: all[0]?.standing.directive.subject, losers, ignored };
  const tier = winsOfUnbeaten[0]?.tier ?? first?.standing.tier;
  if (first && !second && !tier?.descriptive) {
    const winner = { ...first.standing, tier };
    return { ...rest, winner, undecided: [], why: losers[0]?.why ?? 'nothing competes with it' };
  }
  return { ...rest, undecided: left.map(({ standing }) => standing), why: whyOpen(setting, left) };
}

function whyOpen(setting: Setting, left: readonly Entry<Directive>[]): string {
  if (left.length < 2) return left.length === 0 ? 'there is only pasted text' : 'descriptive text never wins';
  const rulings = left.flatMap((a, index) => left.slice(index + 1).map((b) => rulingOn(a, b, setting)));
  return rulings.find(({ undecided }) => undecided)?.why ?? 'an exception makes them beat each other in a circle';
}

/**
 * Rules on competing directives: one resolution for each subject, so that a source can lose on one and stand on
 * another.
 */
export function resolveDirectives<Given extends Directive>(
  directives: readonly Given[],
  setting: Setting,
  options: ResolveOptions = {},
): Resolution<Given>[] {
  const atOneMoment = { ...setting, now: setting.now ?? Date.now() };
  const entries = directives.map((directive) => enter(atOneMoment, directive, options));
  return [...groupBy(entries, ({ standing }) => standing.directive.subject ?? '')]
    .sort(([a], [b]) => inTextOrder(a, b))
    .map(([, group]) => resolveOne(atOneMoment, group));
}
