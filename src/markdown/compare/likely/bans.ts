import { weakMemo } from '../../../system/weak-memo.ts';
import { OF_A_KIND } from '../../grammar/qualifiers.ts';
import { OPPOSITE_VERBS, REMEDIES } from '../../vocabulary/verbs.ts';
import { breaks, limitsOf, thingOf } from '../breaks.ts';
import { type Claim, claimsOf } from '../claims.ts';
import { telling, within } from '../scope.ts';
import { areAkin, distinct, gistOf, hasKin, isAgainst, missingFrom, shareIn, wordsOf } from './gists.ts';
import { type Evidence, groundOf, isAmbiguous, isFirm, type Signs, upTo } from './ground.ts';

/** What a ban or an exemption is about: its deed, then its thing. */
export const coreOf = weakMemo((ban: Claim): string[] =>
  distinct([...(/^(?:use|run)$/.test(ban.action) ? [] : [ban.action]), ...thingOf(ban)]),
);

/** Where the demand has the banned thing. */
function placeOf(head: string, ban: Claim, demand: Claim): Signs {
  const slot = [demand.object, demand.means, demand.scope].find((terms) => hasKin(terms, head)) ?? [];
  const at = slot.findIndex((term) => areAkin(term, head));
  return {
    inObject: hasKin(demand.object, head),
    inMeans: hasKin(demand.means, head),
    inScope: hasKin(demand.scope, head),
    inCondition: hasKin(demand.condition, head),
    takenForGranted: hasKin(demand.given, head),
    qualifiesAnother: at >= 0 && missingFrom(ban.terms, telling(slot.slice(at + 1))).length > 0,
    isQualified: at > 0 && !hasKin(ban.terms, slot[at - 1] ?? ''),
    nounAsVerb: ban.action === 'use' && demand.action === head,
    codeAsProse:
      ban.names.includes(head) &&
      !ban.commands.some((command) => command.includes('--')) &&
      !hasKin(demand.names, head),
    namedInDemand: hasKin(demand.names, head),
  };
}

/** A statement or a bare phrase asks for nothing, unless it is about every case or an action at some time. */
const isAside = ({ force, sentence, condition }: Claim): boolean =>
  (force === 'state' && condition.length === 0 && !/\b(?:every|each|all|always)\b/i.test(sentence)) ||
  /\btempt/i.test(sentence);

const bansBeside = ({ rule }: Claim): Claim[] => claimsOf(rule).filter(isAgainst);

const ordersBeside = ({ rule }: Claim): Claim[] => claimsOf(rule).filter((claim) => !isAgainst(claim));

/** "Keep X" bans deleting it by implication alone, which is too little to build a guess on. */
const isImplied = (ban: Claim): boolean =>
  ordersBeside(ban).some(
    ({ verb = '', sentence }) => sentence === ban.sentence && OPPOSITE_VERBS.get(verb) === ban.action,
  );

/** A ban on `npm install --force`, or on too many, leaves the plain thing alone. */
function isNarrower(ban: Claim, demand: Claim): boolean {
  const code = ban.commands.length > 1 ? thingOf(ban).filter((term) => ban.names.includes(term)) : [];
  return (
    shareIn(code, gistOf(demand.rule)) < 1 || ban.object.includes('one') || /\btoo (?:many|much)\b/.test(ban.sentence)
  );
}

/** The demand names the banned thing to be rid of it, or to have it only for a while. */
function getsRidOf(ban: Claim, demand: Claim): boolean {
  if (ban.verb === 'leave' && /\b(?:then|temporar\w+|while)\b/i.test(demand.sentence)) return true;
  const thing = thingOf(ban);
  if (ban.action === 'edit' || thing.length === 0) return false;
  if (REMEDIES.has(demand.scope[0] ?? '') && shareIn(thing, demand.scope) === 1) return true;
  return ordersBeside(demand).some(
    ({ action, object, scope }) =>
      REMEDIES.has(action) && !areAkin(ban.action, action) && shareIn(thing, object.length > 0 ? object : scope) === 1,
  );
}

/** The other rule bans the very same thing, or speaks up for the "X" of "X, not Y". */
function agrees(ban: Claim, demand: Claim): boolean {
  const theirBans = bansBeside(demand);
  const covers = (a: Claim, b: Claim): boolean => shareIn(coreOf(a), wordsOf(b)) === 1;
  if (theirBans.some((other) => covers(ban, other) && covers(other, ban))) return true;
  const offered = ban.contrasts ? ordersBeside(ban).flatMap(({ names, object }) => [...names, ...object]) : [];
  return missingFrom(ban.terms, offered).some(
    (term) => gistOf(demand.rule).includes(term) && !theirBans.some(({ object }) => object.includes(term)),
  );
}

/** "Copy props before you mutate them" does not ask for the deed. */
const isOnlyOccasion = ({ action }: Claim, demand: Claim): boolean =>
  demand.condition.includes(action) && demand.action !== action;

/** A ban on "merge" or "log" with no object has only that word to go by, so the grammar must confirm its sense. */
const isOtherSense = (ban: Claim, demand: Claim): boolean =>
  ban.force === 'forbid' && isAmbiguous(ban.action) && ban.object.length === 0 && !breaks(demand, ban);

const RECONCILIATIONS = [isNarrower, getsRidOf, agrees, isOnlyOccasion, isOtherSense];

/** The evidence that a demand goes against a ban or an exemption. */
export function againstBan(ban: Claim, demand: Claim): Evidence | undefined {
  const [core, words] = [coreOf(ban), wordsOf(demand)];
  const met = core.filter((term) => hasKin(words, term));
  if (met.length === 0 || isAside(demand) || isImplied(ban)) return undefined;
  if (RECONCILIATIONS.some((reconciles) => reconciles(ban, demand))) return undefined;
  const limits = distinct(limitsOf(ban));
  const limitsUnmet = missingFrom(gistOf(demand.rule), limits);
  // Only a duty for every case reaches an exemption for some other place.
  if (ban.force === 'exempt' && (demand.force === 'permit' || (limitsUnmet.length > 0 && !isFirm(demand))))
    return undefined;
  const head = core.at(-1) ?? '';
  const unmet = missingFrom(gistOf(demand.rule), core);
  const ordersIt = demand.force === 'require' && unmet.length === 0 && !hasKin(demand.given, head);
  const signs = {
    ...groundOf(ban, demand),
    ...placeOf(head, ban, demand),
    breaks: breaks(demand, ban),
    // A sum cannot see that some signs count only together.
    ordersAllOfIt: ordersIt && limitsUnmet.length === 0,
    ordersItAsMeans: ordersIt && hasKin(demand.means, head),
    ordersRareThing: ordersIt && core.some((term) => words.includes(term) && !isAmbiguous(term)),
    ordersItInCode: ordersIt && ban.names.some((name) => core.includes(name) && demand.names.includes(name)),
    coreMet: met.length / core.length,
    coreMetExactly: core.every((term) => words.includes(term)),
    termsMet: upTo(3, met),
    termsUnmet: upTo(2, unmet),
    sharesPhrase: core.length > 1 && within(core, words),
    meetsLimits: limits.length > 0 && shareIn(limits, gistOf(demand.rule)) > 0,
    meetsMeans: ban.means.length > 0 && shareIn(ban.means, words) === 1,
    headMet: met.includes(head),
    allAmbiguous: met.every(isAmbiguous),
    sameDeed: ban.action !== 'use' && areAkin(ban.action, demand.action),
    otherDeed: ban.action !== 'use' && !hasKin(words, ban.action),
    limitsUnmet: upTo(2, limitsUnmet),
    meansUnmet: missingFrom(words, ban.means).length > 0,
    banOfAKind: ban.scope.includes(OF_A_KIND),
    banContrasts: ban.contrasts,
    banVerbless: ban.verb === undefined,
    banAbsolute: ban.absolute,
    banExempts: ban.force === 'exempt',
    exemptsFromFirmDuty: ban.force === 'exempt' && isFirm(demand),
    meetsWhatBanOffers: claimsOf(ban.rule).some(
      (offer) => !isAgainst(offer) && missingFrom(ban.terms, telling(offer.terms)).some((term) => hasKin(words, term)),
    ),
    demandRemedies: REMEDIES.has(demand.action) && !areAkin(ban.action, demand.action),
    demandAlsoBans: bansBeside(demand).some(({ terms }) => met.some((term) => hasKin(terms, term))),
    demandOrders: demand.force === 'require' && demand.verb !== undefined,
    demandPermits: demand.force === 'permit',
    demandVerbless: demand.verbless,
    demandFirm: isFirm(demand),
    demandConditional: demand.condition.length > 0,
    demandSupplies: demand.action === 'use' && demand.force === 'require',
    demandHasCode: demand.commands.length > 0,
    demandSaysMore: upTo(5, missingFrom(ban.terms, telling(words))),
  };
  return { contest: 'ban', signs, subject: ban.wording || demand.wording };
}
