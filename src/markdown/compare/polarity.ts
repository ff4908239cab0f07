import { GIT_OBJECTS, GIT_VERBS, PRESUPPOSING } from '../vocabulary/verbs.ts';
import { picksOf } from './choices.ts';
import { type Claim, claimsOf, type Comparison, isDemand, type Verdict } from './claims.ts';
import { areApart, holds, kindsOf, mentions, shareAuthor, TERSE, telling, within } from './scope.ts';

/** What must be present for a ban to be broken. Vague nouns count only where there is no other. */
function thingOf({ object, means, action, names, commands }: Claim): string[] {
  const named = [...object, ...means].filter(
    (term) => telling([term]).length > 0 || (commands.length > 0 && names.includes(term)),
  );
  if (named.length > 0 || GIT_VERBS.has(action)) return named;
  return object.slice(-1);
}

const limitsOf = (claim: Claim): string[] => telling([...claim.scope, ...claim.condition]);

function doesTheDeed(ban: Claim, demand: Claim, thing: readonly string[]): boolean {
  if (ban.action === 'use') {
    // "Keep comments short" and "read the comments" do not ask for any.
    const heads = [
      telling(demand.object).at(-1) ?? demand.object.at(-1) ?? '',
      ...demand.names.filter((name) => demand.force !== 'state' || !demand.scope.includes(name)),
    ];
    const supplies =
      (demand.action === 'use' || (/^(?:run|install)$/.test(demand.action) && demand.commands.length > 0)) &&
      (demand.verb === ban.verb || !PRESUPPOSING.has(demand.verb ?? ''));
    const head = thing.at(-1) ?? '';
    // To keep something in a global variable is to use one.
    if (
      /^(?:keep|put|store|wrap|hide|work)$/.test(demand.verb ?? '') &&
      demand.scope.at(-1) === head &&
      limitsOf(ban).length === 0
    )
      return true;
    return (
      demand.action === head ||
      holds(demand.means, head) ||
      (supplies && (holds(heads, head) || (thing.length > 1 && within(thing, demand.object))))
    );
  }
  const inCommand = holds(demand.names, ban.action) && demand.commands.some((command) => command.includes(' '));
  const runsIt =
    ban.action === 'run' &&
    thing.length > 0 &&
    (within(thing, demand.names) || demand.verb === 'use') &&
    (demand.action === 'use' || within(thing, demand.means));
  const usesIt = !GIT_VERBS.has(ban.action) && demand.action === 'use' && demand.object.at(-1) === ban.action;
  if (!holds([demand.action], ban.action) && !inCommand && !runsIt && !usesIt) return false;
  // "Disable caching in tests" disables no test.
  if (
    !inCommand &&
    !runsIt &&
    thing.length > 0 &&
    demand.object.length > 0 &&
    !thing.some((term) => holds([...demand.object, ...demand.means], term))
  )
    return false;
  if (thing.length > 0 || !GIT_VERBS.has(ban.action) || inCommand) return true;
  return demand.object.length === 0 || demand.object.some((term) => GIT_OBJECTS.has(term));
}

/** A broad ban contradicts a narrow demand. A narrow ban contradicts only a demand that says "always". */
function reaches(ban: Claim, demand: Claim): boolean {
  const thing = thingOf(ban);
  if (((ban.action === 'use' || ban.action === 'run') && thing.length === 0) || !doesTheDeed(ban, demand, thing))
    return false;
  if (!thing.every((term) => (ban.names.includes(term) ? demand.terms.includes(term) : holds(demand.terms, term))))
    return false;
  // A ban that names no object is broad only if its sentence says little else.
  if (thing.length === 0 && (ban.contrasts || (!GIT_VERBS.has(ban.action) && ban.sentence.length > TERSE)))
    return false;
  const limits = limitsOf(ban);
  if (shareAuthor(ban, demand)) return within(limits, demand.terms) && within(telling(demand.terms), ban.terms);
  if (within(limits, demand.terms) || (thing.length > 0 && limitsOf(demand).length === 0 && mentions(demand, limits)))
    return true;
  return demand.absolute && thing.length > 0 && limitsOf(demand).length > 0 && mentions(ban, telling(demand.terms));
}

function banAgainst(ban: Claim, other: Claim): Verdict | undefined {
  if (ban.amount || other.exception || holds([...other.condition, ...other.scope, ...other.means], 'approval'))
    return undefined;
  const permits = other.force === 'permit';
  if (ban.exception) {
    const unasked =
      permits ||
      (other.force === 'require' && (other.absolute || (GIT_VERBS.has(ban.action) && other.condition.length > 0)));
    if (String(ban.exception) !== 'approval' || !unasked || mentions(other, ['approval'])) return undefined;
  }
  // A bare phrase, a statement of what is, and the "Y" of "X, not Y" are weak evidence: they must match closely.
  const isWeak = other.verbless || (other.force === 'state' && other.verb === undefined);
  if (isWeak && (other.sentence.length > TERSE || !within(other.object, ban.terms)) && picksOf(other).length === 0)
    return undefined;
  if (
    ban.contrasts &&
    picksOf(ban).length === 0 &&
    !within(telling([...other.object, ...other.means]), ban.terms) &&
    other.commands.length === 0
  )
    return undefined;
  // "Write comments in English" says how, should there be any.
  const picks = picksOf(other);
  if (
    picks.length > 0 &&
    picks.every(
      ({ words }) =>
        !words.some((word) => ban.terms.includes(word)) && !within(words, [...other.names, ...other.object]),
    )
  )
    return undefined;
  // "No tabs" is about indentation, and the other rule must be too.
  if (picksOf(ban).some(({ family }) => family.cues.length > 0) && picksOf(other).length === 0) return undefined;
  if (!reaches(ban, other) || (permits && shareAuthor(ban, other))) return undefined;
  return { kind: permits ? 'waiver' : 'polarity', subject: ban.wording || other.wording };
}

/** "X need not be done here" against "X must be done", where the duty covers the place that is excused. */
function dutyAgainst(duty: Claim, excuse: Claim): Verdict | undefined {
  if (
    duty.exception ||
    duty.verbless ||
    (duty.force === 'state' && duty.verb === undefined) ||
    shareAuthor(duty, excuse)
  )
    return undefined;
  const [owed, excused] = [duty, excuse].map(({ action, object, means }) =>
    telling([
      ...(/^(?:use|run|wait)$/.test(action) ? [] : [action]),
      ...object,
      ...(telling(object).length > 0 ? [] : means),
    ]),
  );
  if (!owed?.length || !excused?.length) return undefined;
  const sameThing = within(excused, owed) || (within(owed, excused) && owed.at(-1) === excused.at(-1));
  const limits = limitsOf(duty);
  if (duty.rule.layer === 'nested' && limits.length === 0 && limitsOf(excuse).length > 0) return undefined;
  const covers = mentions(excuse, limits) || within(limitsOf(excuse), duty.terms);
  const timing = duty.absolute && telling(duty.scope).length === 0;
  if (!sameThing || !(covers || timing)) return undefined;
  if (
    limitsOf(excuse).length === 0 &&
    !mentions(excuse, limits) &&
    (excused[0] === 'approval' || (excuse.rule.layer === 'nested' && excuse.rule.text !== excuse.sentence))
  )
    return undefined;
  return { kind: 'waiver', subject: excuse.wording || duty.wording };
}

/** One rule forbids what the other demands or permits. */
export const POLARITY: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (isDemand(claim) || claim.force === 'permit' ? claim.terms : []),
  looksFor(claim) {
    if (claim.force !== 'forbid' || claim.object.includes('it')) return [];
    const [first = claim.action, ...rest] = thingOf(claim);
    return kindsOf(first).map((kind) => [kind, ...rest.filter((term) => kindsOf(term).length === 1)]);
  },
  compare: (ban, other) => (areApart(ban, other) ? undefined : banAgainst(ban, other)),
};

/** One rule excuses itself from what the other requires. */
export const EXEMPTION: Comparison<Claim> = {
  itemsOf: claimsOf,
  filedUnder: (claim) => (claim.force === 'exempt' ? claim.terms : []),
  looksFor: (claim) =>
    isDemand(claim) ? telling([claim.action, ...claim.object, ...claim.means]).map((term) => [term]) : [],
  compare: (duty, excuse) => (areApart(duty, excuse) ? undefined : dutyAgainst(duty, excuse)),
};
