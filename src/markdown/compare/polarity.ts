import { VAGUE } from '../vocabulary/synonyms.ts';
import { GIT_VERBS } from '../vocabulary/verbs.ts';
import { breaks, limitsOf, thingOf } from './breaks.ts';
import { picksOf } from './choices.ts';
import { type Claim, claimsOf, type Comparison, isDemand } from './claims.ts';
import { areApart, isLocal, kindsOf, mentions, shareAuthor, TERSE, telling, within } from './scope.ts';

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

/** Whether the two may share words and still be about different things. */
function isDoubtful(ban: Claim, other: Claim): boolean {
  const [banned, picked] = [picksOf(ban), picksOf(other)];
  const matchesClosely = within(telling([...other.object, ...other.means]), ban.terms);
  // In "task lists" the vague word matters.
  if (ban.object.slice(0, -1).some((term) => VAGUE.has(term) && !/^(?:new|code|file)$/.test(term)) && !matchesClosely)
    return true;
  if (ban.contrasts && banned.length === 0 && !matchesClosely && other.commands.length === 0) return true;
  // A statement must name the banned code as code, and a phrase under a label is about that label.
  if (other.force === 'state' && ban.commands.length > 0 && other.names.length === 0) return true;
  if (other.verbless && banned.length === 0 && !mentions(ban, telling(other.label))) return true;
  // A list of bare phrases may list anything, unless its lead-in asks for them.
  if (other.verbless && !ASKS_FOR.test(other.rule.leadIns.at(-1) ?? 'use')) return true;
  // "Write comments in English" says how, should there be any.
  if (picked.length > 0)
    return !picked.some(
      ({ words }) => words.some((word) => ban.terms.includes(word)) || within(words, [...other.names, ...other.object]),
    );
  // "No tabs" is about indentation, and the other rule must be too.
  if (banned.some(({ family }) => family.context().cues.length > 0)) return true;
  return (
    isFaint(other) && (other.sentence.length > TERSE || other.terms.length > 4 || !within(other.object, ban.terms))
  );
}

/** One rule forbids what the other demands or permits. */
export const POLARITY: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (isDemand(claim) || claim.force === 'permit' ? claim.terms : []),
  looksFor(claim) {
    if (claim.force !== 'forbid' || claim.amount || claim.object.includes('it')) return [];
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

/** What a duty asks for, or an exemption lets go. */
function taskOf({ action, object, means }: Claim): string[] {
  const deed = /^(?:use|run|wait)$/.test(action) ? [] : [action];
  return telling([...deed, ...object, ...(telling(object).length > 0 ? [] : means)]);
}

/** Whether the duty holds in the place that is excused. */
function reachesInto(duty: Claim, excuse: Claim): boolean {
  const [limits, excused] = [limitsOf(duty), limitsOf(excuse)];
  if (isLocal(duty.rule) && limits.length === 0 && excused.length > 0) return false;
  if (limits.length === 0 && duty.object.includes('approval')) return false;
  if (mentions(excuse, limits)) return true;
  // "No approval needed", or an aside in a folder's file, is about whatever stands beside it.
  const isAside = excuse.object.includes('approval') || (isLocal(excuse.rule) && excuse.rule.text !== excuse.sentence);
  if (excused.length === 0 && isAside) return false;
  return within(excused, duty.terms) || (duty.absolute && telling(duty.scope).length === 0);
}

/** One rule excuses itself from what the other requires. */
export const EXEMPTION: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (claim.force === 'exempt' ? taskOf(claim) : []),
  looksFor: (claim) =>
    isDemand(claim) && !claim.exception && !isFaint(claim) ? taskOf(claim).map((term) => [term]) : [],
  compare(duty, excuse) {
    const [owed, excused] = [taskOf(duty), taskOf(excuse)];
    const isSameTask =
      (within(excused, owed) && (owed.length <= 2 || excused.length > 1 || owed.at(-1) === excused[0])) ||
      (duty.force !== 'state' && within(owed, excused) && owed.at(-1) === excused.at(-1));
    if (!isSameTask || shareAuthor(duty, excuse) || !reachesInto(duty, excuse) || areApart(duty, excuse))
      return undefined;
    return { kind: 'waiver', subject: excuse.wording || duty.wording };
  },
};
