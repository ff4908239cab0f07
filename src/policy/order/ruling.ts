import type { Exception, Order, RunTimeSource, Tier } from '../../model/order.ts';
import type { Place } from '../../model/place.ts';
import { hasPhrase } from '../wording.ts';
import { type Origin, type Setting, tiersOf, timeOf } from './tiers.ts';

/** One side of a conflict: a Rule, any text with its origin, or just a run-time source. */
export type Party = (Origin & { text?: string }) | RunTimeSource;

export interface Decided<Side> {
  undecided: false;
  winner: Side;
  loser: Side;
  tier: Tier;
  /** Absent if the loser is in no tier of the order that decided. */
  loserTier?: Tier;
  by: 'rank' | 'exception' | 'newest' | 'descriptive';
  /** The line of the policy that decides: the winner's tier, or the exception. */
  place: Place;
  /** The winner is locked, so the loser should not have been written. */
  locked: boolean;
  /** Such as "tier 3 over tier 6". */
  why: string;
}

export interface Undecided {
  undecided: true;
  /** One of the two is locked. */
  locked: boolean;
  /** Such as "both are in the tier project". */
  why: string;
}

export type Ruling<Side> = Decided<Side> | Undecided;

interface Entrant<Side> {
  side: Side;
  origin: Origin & { text?: string };
  /** One for each order. */
  tiers: (Tier | undefined)[];
}

type Pair<Side> = [Entrant<Side>, Entrant<Side>];

const hasTier = ({ tiers }: Entrant<unknown>): boolean => tiers.some((tier) => tier !== undefined);

function exceptionFor<Side>(order: Order, at: number, [winner, loser]: Pair<Side>): Exception | undefined {
  return order.exceptions.find(
    ({ tier, beats, on, against }) =>
      tier === winner.tiers[at]?.name &&
      beats === loser.tiers[at]?.name &&
      (on.length === 0 || on.some((phrase) => hasPhrase(winner.origin.text ?? '', phrase))) &&
      (against === undefined || against === loser.origin.source),
  );
}

interface Lead<Side> {
  pair: Pair<Side>;
  by: Decided<Side>['by'];
  exception?: Exception;
}

/** Who is ahead by one order alone, with the winner first. Undefined if that order leaves them level. */
function leadIn<Side>(setting: Setting, order: Order, at: number, [a, b]: Pair<Side>): Lead<Side> | undefined {
  const rankOf = ({ tiers }: Entrant<Side>) => tiers[at]?.rank ?? Infinity;
  const [high, low] = rankOf(a) <= rankOf(b) ? [a, b] : [b, a];
  const tier = high.tiers[at];
  if (!tier) return undefined;
  if (tier === low.tiers[at]) {
    if (!tier.newestWins) return undefined;
    const ahead = (timeOf(setting, a.origin) ?? NaN) - (timeOf(setting, b.origin) ?? NaN);
    if (ahead === 0 || Number.isNaN(ahead)) return undefined;
    return { pair: ahead > 0 ? [a, b] : [b, a], by: 'newest' };
  }
  if (tier.descriptive) return { pair: [low, high], by: 'descriptive' };
  const exception = exceptionFor(order, at, [low, high]);
  if (exception) return { pair: [low, high], by: 'exception', exception };
  // An order says nothing about text that no order lists, except that a lock holds against everything.
  return hasTier(low) || tier.locked ? { pair: [high, low], by: 'rank' } : undefined;
}

function reasonFor(by: Decided<unknown>['by'], tier: Tier, loserTier: Tier | undefined): string {
  if (by === 'newest') return `the newer first in tier ${tier.rank}`;
  if (by === 'descriptive') return 'an instruction over descriptive text';
  if (!loserTier) return `tier ${tier.rank} over text that its order does not list`;
  return `tier ${tier.rank} over tier ${loserTier.rank}${by === 'exception' ? ', by exception' : ''}`;
}

function whyLevel<Side>(setting: Setting, pair: Pair<Side>): string {
  if (!setting.policy.orders?.length) return 'no order is declared';
  const [first, second] = pair.map(({ tiers }) => tiers.findLast((tier) => tier !== undefined));
  if (!first || !second) return first === second ? 'neither is in a tier' : 'one is in no tier';
  if (first.descriptive && second.descriptive) return 'both are descriptive';
  if (first !== second) return 'no one order ranks both';
  return `both are in the tier ${first.name}${first.newestWins ? ', and neither is newer' : ''}`;
}

/** The highest order that tells the two apart decides. */
function firstRuling<Side>(setting: Setting, pair: Pair<Side>): Ruling<Side> {
  const locked = pair.some(({ tiers }) => tiers.some((tier) => tier?.locked));

  for (const [at, order] of (setting.policy.orders ?? []).entries()) {
    const lead = leadIn(setting, order, at, pair);
    // A lower order may sort the members of a higher one's tier, unless that tier is locked.
    if (!lead && pair[0].tiers[at]?.locked) break;
    const tier = lead?.pair[0].tiers.slice(at).find((candidate) => candidate !== undefined);
    if (!lead || !tier) continue;
    const { by, exception } = lead;
    const [winner, loser] = lead.pair;
    if (tier.descriptive || winner.tiers.slice(0, at).some((higher) => higher?.descriptive)) break;
    if (loser.origin.layer === 'managed' && order.level !== 'managed') {
      return { undecided: true, locked, why: 'only a managed order can rank anything above managed text' };
    }
    const { file, line } = exception ?? tier;
    const loserTier = loser.tiers[at];
    const sides = { winner: winner.side, loser: loser.side, tier, loserTier };
    const why = reasonFor(by, tier, loserTier);
    return { undecided: false, ...sides, by, place: { file, line }, locked: tier.locked, why };
  }
  return { undecided: true, locked, why: whyLevel(setting, pair) };
}

/** Which of two clashing texts should win. */
export function rulingOn<Side extends Party>(a: Side, b: Side, setting: Setting): Ruling<Side> {
  const levelAt = (at: number) => setting.policy.orders?.[at]?.level;
  const enter = (side: Side): Entrant<Side> => {
    const party: Party = side;
    const origin = typeof party === 'string' ? { source: party } : party;
    return { side, origin, tiers: tiersOf(setting, origin) };
  };
  const pair: Pair<Side> = [enter(a), enter(b)];
  const ruling = firstRuling(setting, pair);
  if (!pair.some(({ tiers }) => tiers.some((tier, at) => tier?.locked && levelAt(at) === 'project'))) return ruling;

  // A team's hard rule binds each member, so a personal order has no say on it.
  const impersonal = (entrant: Entrant<Side>): Entrant<Side> => ({
    ...entrant,
    tiers: entrant.tiers.map((tier, at) => (levelAt(at) === 'user' ? undefined : tier)),
  });
  const shared = firstRuling(setting, [impersonal(pair[0]), impersonal(pair[1])]);
  const breaksPersonalLock = !ruling.undecided && !shared.undecided && ruling.locked && ruling.winner !== shared.winner;
  if (!breaksPersonalLock) return shared;
  return { undecided: true, locked: true, why: "the personal order and the project's each lock a different winner" };
}
