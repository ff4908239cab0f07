import { LAYERS } from '../../model/source.ts';
import { VAGUE } from '../vocabulary/synonyms.ts';
import { GIT_VERBS, PRESUPPOSING } from '../vocabulary/verbs.ts';
import { breaks, foldersOf, limitsOf, thingOf } from './breaks.ts';
import { picksOf } from './choices.ts';
import { type Claim, claimsOf, type Comparison, ESSAY, isBuried, isDemand, isReport } from './claims.ts';
import { areApart, isArea, isLocal, kindsOf, mentions, shareAuthor, TERSE, telling, within } from './scope.ts';

const ASKS_FOR = /\b(?:use|needs?|must|should|requires?|always|prefer|include|style|conventions?)\b|\|/i;

/** A bare phrase, or a statement of what something is. */
const isFaint = ({ verbless, force, verb }: Claim): boolean => verbless || (force === 'state' && verb === undefined);

/** A rule with an exception clashes with nothing, except that "ask first" clashes with an order to act unasked. */
function isExcused(ban: Claim, other: Claim): boolean {
  if (other.exception || [...other.condition, ...other.scope, ...other.means].includes('approval')) return true;
  if (!ban.exception) return false;
  const isRoutine = other.absolute || (GIT_VERBS.has(ban.action) && other.condition.length > 0);
  const isUnasked = other.force === 'permit' || (other.force === 'require' && isRoutine);
  return String(ban.exception) !== 'approval' || !isUnasked || mentions(other, ['approval']);
}

/** "Mark flaky tests and fix them" wants none. */
const getsRidOf = (claim: Claim, thing: readonly string[]): boolean =>
  thing.length > 0 &&
  claimsOf(claim.rule).some(
    (next) =>
      next !== claim &&
      isDemand(next) &&
      /^(?:fix|delete|replace)$/.test(next.action) &&
      next.action !== claim.action &&
      within(thing, next.object),
  );

/** Whether the two may share words and still be about different things. */
function isDoubtful(ban: Claim, other: Claim): boolean {
  const [banned, picked] = [picksOf(ban), picksOf(other)];
  const matchesClosely = within(telling([...other.object, ...other.means]), ban.terms);
  // In "task lists" the vague word matters.
  const modifiers = ban.object
    .slice(0, -1)
    .filter((term) => VAGUE.has(term) && !/^(?:new|code|file|source)$/.test(term));
  if (!within(modifiers, other.terms)) return true;
  // A sentence of an essay leans on the others, and a preference yields to a reason.
  const leans = ban.soft || [ban, other].some(({ rule }) => rule.text.length > ESSAY);
  if (leans && !within(telling(other.terms), ban.terms) && picked.length === 0) return true;
  if ([ban, other].some(isBuried)) return true;
  if (isReport(other) && !mentions(ban, telling(other.given))) return true;
  if (ban.contrasts && banned.length === 0 && !matchesClosely && other.commands.length === 0) return true;
  if (getsRidOf(other, thingOf(ban))) return true;
  // What is only there for a while is not left behind.
  if (ban.verb === 'leave' && /\b(?:then|temporar\w+|while)\b/i.test(other.sentence)) return true;
  // A statement must name the banned code as code, and a phrase under a label is about that label.
  if (other.force === 'state' && ban.commands.length > 0 && other.names.length === 0) return true;
  if (other.verbless && banned.length === 0 && !mentions(ban, telling(other.label))) return true;
  // An unknown label may disown what follows it: "Flaky: sleep and hope".
  if (
    !other.absolute &&
    telling(other.label).some((term) => !isArea(term) && !mentions(ban, [term])) &&
    banned.length === 0
  )
    return true;
  // So may a phrase that stands alone and says where something is, unless it says "every".
  if (
    other.verbless &&
    !other.absolute &&
    other.label.length === 0 &&
    !within(telling(other.scope), ban.terms) &&
    other.rule.leadIns.length === 0
  )
    return true;
  // A list of bare phrases may list anything, unless its lead-in asks for them.
  if (other.verbless && !ASKS_FOR.test(other.rule.leadIns.at(-1) ?? 'use')) return true;
  // "Write comments in English" says how, should there be any.
  // A bare phrase may be anything, so it must hold nothing that the ban does not.
  if (
    other.verbless &&
    telling(other.object).filter((term) => !ban.terms.includes(term)).length >
      (other.scope.length > other.label.length ? 0 : 1)
  )
    return true;
  // Under "X, not Y", whatever names X agrees.
  const chosen = ban.contrasts ? claimsOf(ban.rule).filter(isDemand).flatMap(picksOf) : [];
  if (chosen.some(({ family, option }) => picked.some((pick) => pick.family === family && pick.option === option)))
    return true;
  if (picked.some(({ words }) => words.some((word) => ban.terms.includes(word)))) return false;
  if (picked.length > 0)
    return (
      ban.action === 'use' &&
      !within(thingOf(ban), other.names) &&
      picked.some(({ family }) => family.kind === 'value' && !family.isQuality)
    );
  // "No tabs" is about indentation, and the other rule must be too.
  if (banned.some(({ family, words }) => family.context().cues.length > 0 && !words.includes(other.action)))
    return true;
  return (
    isFaint(other) && (other.sentence.length > TERSE || other.terms.length > 4 || !within(other.object, ban.terms))
  );
}

/** One rule forbids what the other demands or permits. */
export const POLARITY: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (isDemand(claim) || claim.force === 'permit' ? [...claim.terms, ...foldersOf(claim)] : []),
  looksFor(claim) {
    if (claim.force !== 'forbid' || claim.amount || /^(?:it|one)$/.test(claim.object.at(-1) ?? '')) return [];
    const [first = claim.action, ...rest] = thingOf(claim);
    return kindsOf(first).map((kind) => [kind, ...rest.filter((term) => kindsOf(term).length === 1)]);
  },
  compare(ban, other) {
    const permits = other.force === 'permit';
    if ((permits && shareAuthor(ban, other)) || !breaks(other, ban)) return undefined;
    if (isExcused(ban, other) || isDoubtful(ban, other) || areApart(ban, other)) return undefined;
    return { kind: permits ? 'waiver' : 'polarity', subject: ban.wording || other.wording };
  },
};

const isDuty = (claim: Claim): boolean =>
  isDemand(claim) &&
  !(claim.exception || claim.soft || isFaint(claim) || isBuried(claim)) &&
  (claim.absolute || !PRESUPPOSING.has(claim.verb ?? ''));

/** What a duty asks for, or an exemption lets go. */
function taskOf({ action, verb, object, means, scope, given, force }: Claim): string[] {
  const deed = /^(?:use|run|wait)$/.test(action) ? [] : [action];
  const asked = force === 'exempt' || action !== 'use' ? object : object.filter((term) => !given.includes(term));
  // "Annotate functions with type hints" asks for the hints.
  if (verb === 'annotate' && means.length > 0) return telling(means);
  // "Features go behind a flag" asks for the flag.
  const route = verb === 'go' ? [...means, ...scope.filter((term) => !given.includes(term))] : means;
  return telling([...deed, ...asked, ...(telling(asked).length > 0 ? [] : route)]);
}

/** Whether the duty holds in the place that is excused. */
function reachesInto(duty: Claim, excuse: Claim): boolean {
  const [limits, excused] = [limitsOf(duty), limitsOf(excuse)];
  if (isLocal(duty.rule) && limits.length === 0 && excused.length > 0) return false;
  if (limits.length === 0 && duty.object.includes('approval')) return false;
  // A duty for a change to code does not reach a change to prose.
  if (duty.condition.includes('code') && excuse.terms.some((term) => /^(?:markdown|prose|doc|readme)$/.test(term)))
    return false;
  if (mentions(excuse, limits)) return true;
  // A nearer duty may be stricter than a wider licence: to keep it breaks neither.
  if (LAYERS.indexOf(excuse.rule.layer) < LAYERS.indexOf(duty.rule.layer)) return false;
  // "No approval needed", or an aside in a folder's file, is about whatever stands beside it.
  const isAside = excuse.object.includes('approval') || (isLocal(excuse.rule) && excuse.rule.text !== excuse.sentence);
  if (excused.length === 0 && isAside) return false;
  // "Every image" takes in those "in the admin screens", but not whatever else the excuse is "for".
  const isPlace = !excused.some((term) => excuse.given.includes(term));
  if (duty.absolute && isPlace && !isAside && limits.length === 1 && duty.condition.length === 0) return true;
  return (
    excused.every((term) => duty.terms.includes(term)) ||
    (duty.absolute && telling(duty.scope).length === 0 && !duty.object.includes('approval'))
  );
}

/** One rule excuses itself from what the other requires. */
export const EXEMPTION: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (claim.force === 'exempt' && claim.rule.text.length <= ESSAY ? taskOf(claim) : []),
  looksFor: (claim) => (isDuty(claim) ? taskOf(claim).map((term) => [term]) : []),
  compare(duty, excuse) {
    const [owed, excused] = [taskOf(duty), taskOf(excuse)];
    const isSameTask =
      (within(excused, owed) && (owed.length <= 2 || excused.length > 1 || owed.at(-1) === excused[0])) ||
      (duty.force !== 'state' && duty.absolute && within(owed, excused) && owed.at(-1) === excused.at(-1));
    // To need no tests is not to be let off running them.
    if (
      duty.action === 'run' &&
      excuse.action !== 'run' &&
      /\b(?:needs?|requires?|without)\b/.test(excuse.sentence) &&
      owed.includes('test')
    )
      return undefined;
    if (!isSameTask || shareAuthor(duty, excuse) || !reachesInto(duty, excuse) || areApart(duty, excuse))
      return undefined;
    return { kind: 'waiver', subject: excuse.wording || duty.wording };
  },
};
