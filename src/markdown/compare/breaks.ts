import { GIT_OBJECTS, GIT_VERBS, PLACING, PRESUPPOSING } from '../vocabulary/verbs.ts';
import type { Claim } from './claims.ts';
import { holds, isLanguage, mentions, shareAuthor, TERSE, telling, within } from './scope.ts';

/** What must be present for a ban to be broken. Vague nouns count only where there is no other. */
export function thingOf(ban: Claim): string[] {
  const { object, means, action, names, commands } = ban;
  const isCode = (term: string): boolean => commands.length > 0 && names.includes(term);
  // All that an agent does itself is done "by hand".
  const named = [...object, ...means].filter(
    (term) =>
      (telling([term]).length > 0 || isCode(term) || isLanguage(term)) && (term !== 'manual' || action === 'use'),
  );
  return named.length > 0 || GIT_VERBS.has(action) || (action !== 'use' && limitsOf(ban).length > 0)
    ? named
    : object.slice(-1);
}

/** Where and when a rule holds. "Functions don't throw" holds for all code. */
export function limitsOf({ scope, condition }: Claim): string[] {
  const limits = [...scope, ...condition];
  return String(limits) === 'function' ? [] : telling(limits);
}

/** For a ban on a thing: whether the demand brings one about. "Keep comments short" asks for none. */
function bringsAbout(ban: Claim, demand: Claim, thing: readonly string[]): boolean {
  const { action, verb = '', object, means, scope, names, commands } = demand;
  const head = thing.at(-1) ?? '';
  if (PLACING.has(verb) && scope.at(-1) === head && limitsOf(ban).length === 0) return true;
  if ((action === head && thing.length === 1) || holds(means, head)) return true;
  const supplies = action === 'use' || ((action === 'run' || action === 'install') && commands.length > 0);
  if (!supplies || (verb !== ban.verb && PRESUPPOSING.has(verb))) return false;
  const named = names.filter((name) => object.includes(name));
  return (
    holds([telling(object).at(-1) ?? object.at(-1) ?? '', ...named], head) ||
    (thing.length > 1 && within(thing, object))
  );
}

/** For a ban on a deed: whether the demand does it, by its verb or by a command. */
function performs(ban: Claim, demand: Claim, thing: readonly string[]): boolean {
  const { action, verb, object, means, scope, names, commands } = demand;
  if (
    ban.means.includes('manual') &&
    !means.includes('manual') &&
    (action !== ban.action || means.length + commands.length > 0)
  )
    return false;
  if (holds(names, ban.action) && commands.some((command) => command.includes(' '))) return true;
  if (
    ban.action === 'run' &&
    thing.length > 0 &&
    (within(thing, names) || verb === 'use') &&
    (action === 'use' || within(thing, means))
  )
    return true;
  // To add a line to a file is to edit it.
  const isFile = thing.length === 1 && within(thing, ban.names) && !thing[0]?.endsWith('/');
  if (ban.action === 'edit' && isFile && (verb === 'add' || verb === 'append') && within(thing, scope)) return true;

  const asNoun = !GIT_VERBS.has(ban.action) && action === 'use' && object.at(-1) === ban.action;
  if (!holds([action], ban.action) && !asNoun) return false;
  if (object.length === 0) return true;
  // "Disable caching in tests" disables no test, and "commit the transaction" is not git's.
  if (thing.length > 0) return thing.some((term) => holds([...object, ...means], term));
  return !GIT_VERBS.has(ban.action) || object.some((term) => GIT_OBJECTS.has(term));
}

/** A ban that names nothing is a broad one only if its verb is specific and its sentence says little else. */
const isBroad = ({ action, scope, contrasts, sentence, rule }: Claim): boolean =>
  action !== 'use' &&
  (action !== 'run' || telling(scope).length > 0) &&
  !contrasts &&
  (GIT_VERBS.has(action) || (sentence.length <= TERSE && rule.text.length <= 2 * TERSE));

/** A broad ban is broken by a narrow demand. A narrow ban is broken only by a demand that says "every". */
export function breaks(demand: Claim, ban: Claim): boolean {
  const thing = thingOf(ban);
  const isPresent = (term: string): boolean =>
    ban.names.includes(term) ? demand.terms.includes(term) : holds(demand.terms, term);
  if (thing.length === 0 ? !isBroad(ban) : !thing.every(isPresent)) return false;
  if (!(ban.action === 'use' ? bringsAbout : performs)(ban, demand, thing)) return false;

  const limits = limitsOf(ban);
  if (within(limits, demand.terms)) return !shareAuthor(ban, demand) || within(telling(demand.terms), ban.terms);
  if (shareAuthor(ban, demand) || thing.length === 0) return false;
  if (limitsOf(demand).length === 0 && mentions(demand, limits)) return true;
  return demand.absolute && telling(demand.scope).length > 0 && mentions(ban, telling(demand.terms));
}
