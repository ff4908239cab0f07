import { OF_A_KIND } from '../grammar/qualifiers.ts';

import { MANY_SENSES, OWN_THINGS, SORTS } from '../vocabulary/synonyms.ts';
import {
  GIT_OBJECTS,
  GIT_VERBS,
  NOUN_VERBS,
  PLACING,
  PLAIN_VERBS,
  PRESUPPOSING,
  RUNNABLE,
  TRANSITIVE,
} from '../vocabulary/verbs.ts';
import type { Claim } from './claims.ts';
import { holds, isLanguage, mentions, shareAuthor, TERSE, telling, within } from './scope.ts';

const ADDING = /^(?:add|append|record|write|put|note|list|doc|describe|mention|register)$/;

/** What must be present for a ban to be broken. Vague nouns count only where there is no other. */
export function thingOf(ban: Claim): string[] {
  const { object, means, action, names, commands } = ban;
  const isCode = (term: string): boolean => commands.length > 0 && names.includes(term);
  const isSort = (term: string, at: number): boolean =>
    SORTS.has(term) && !isCode(term) && isCode(object[at - 1] ?? '');
  // All that an agent does itself is done "by hand".
  const named = [...object.filter((term, at) => !isSort(term, at)), ...means].filter(
    (term) =>
      (telling([term]).length > 0 || isCode(term) || isLanguage(term)) && (term !== 'manual' || action === 'use'),
  );
  return named.length > 0 || GIT_VERBS.has(action) || (action !== 'use' && limitsOf(ban).length > 0)
    ? named
    : object.slice(-1).filter((term) => term !== 'anything');
}

/** Where and when a rule holds. "Functions don't throw" holds for all code. */
export function limitsOf({ scope, condition }: Claim): string[] {
  const limits = [...scope, ...condition];
  if (String(limits) === 'function') return [];
  return telling(limits);
}

/** A "test file" is a test, and a "test user" is not. */
const headOf = (object: readonly string[], ban: Claim): string =>
  object.findLast((term) => telling([term]).length > 0 || (OWN_THINGS.has(term) && !ban.object.includes(term))) ??
  object.at(-1) ??
  '';

/** Whether the demand qualifies a word of several senses in a way that the ban does not. */
function shiftsSense(ban: Claim, { object, means, scope, names }: Claim, head: string): boolean {
  if (!MANY_SENSES.has(head) || ban.names.includes(head) || (ban.action === 'run' && names.includes(head)))
    return false;
  return [object, means, scope].some((terms) => {
    const at = terms.indexOf(head);
    return at > 0 && !mentions(ban, telling(terms.slice(at - 1, at)));
  });
}

/** For a ban on a thing: whether the demand brings one about. "Keep comments short" asks for none. */
function bringsAbout(ban: Claim, demand: Claim, thing: readonly string[]): boolean {
  const { action, verb = '', object, means, scope, names, commands, given } = demand;
  const head = thing.at(-1) ?? '';
  // "Keep the logic in controllers" puts it just where it is banned.
  const limits = limitsOf(ban);
  if (PLACING.has(verb) && limits.length > 0 && within(limits, scope) && object.at(-1) === head) return true;
  // To log a thing is to put it in the logs.
  if (limits.includes(action) && object.at(-1) === head) return true;
  if (holds(given, head) || (thing.length === 1 && shiftsSense(ban, demand, head))) return false;
  // To use a variable is not to define a new one.
  if (verb === 'use' && ban.verb !== undefined && ban.verb !== 'use' && ban.object[0] === 'new') return false;
  // "Avoid flags" does not mind "flag anything odd".
  if (action === head && MANY_SENSES.has(head) && !/^(?:log|cache)$/.test(head) && object.length > 0) return false;
  if (action === head)
    return ban.object.length === thing.length && (NOUN_VERBS.has(head) || PLAIN_VERBS.has(head) || head.includes('-'));
  // To make use of an issue is not to open one.
  const bansUse = !/^(?:create|open|make)$/.test(ban.verb ?? '') || verb === ban.verb || commands.length > 0;
  if (bansUse && PLACING.has(verb) && !demand.amount && scope.at(-1) === head) return true;
  // To take a value from a function is to call it.
  if (scope.includes(head) && commands.some((command) => command.toLowerCase().startsWith(`${head}(`))) return true;
  const tools = MANY_SENSES.has(head) ? [headOf(means, ban), ...names.filter((name) => means.includes(name))] : means;
  if (bansUse && holds(tools, head)) return true;
  const supplies =
    /^(?:use|enable|implement|reference|annotate)$/.test(action) ||
    (/^(?:run|install|return|import)$/.test(action) && commands.length > 0);
  const keepsIt = verb === 'keep' && object.at(-1) === head && telling([...means, ...scope]).length === 0;
  if (!supplies || (verb !== ban.verb && PRESUPPOSING.has(verb) && !keepsIt)) return false;
  const named = names.filter((name) => object.includes(name));
  return holds([headOf(object, ban), ...named], head) || (thing.length > 1 && within(thing, object));
}

/** For a ban on a deed: whether the demand does it, by its verb or by a command. */
function performs(ban: Claim, demand: Claim, thing: readonly string[]): boolean {
  const { action, verb, object, means, scope, names, commands } = demand;
  // What may not be done directly may be done through something.
  if (
    /\bdirectly\b/i.test(ban.sentence) &&
    !within(telling(means), ban.terms) &&
    !/\bdirectly\b/i.test(demand.sentence)
  )
    return false;
  if (
    ban.means.includes('manual') &&
    !means.includes('manual') &&
    (action !== ban.action || RUNNABLE.has(ban.verb ?? '') || means.length + commands.length > 0)
  )
    return false;
  if (holds(names, ban.action) && commands.some((command) => command.includes(' '))) return true;
  if (
    ban.action === 'run' &&
    thing.length > 0 &&
    (within(thing, names) || within(thing, [...object, ...means])) &&
    (action === 'use' || within(thing, means))
  )
    return true;
  // To add a line to a file is to edit it.
  const isFile =
    thing.length === 1 && (within(thing, ban.names) || /^(?:readme|changelog|lockfile)$/.test(thing[0] ?? ''));
  if (ban.action === 'edit' && isFile && ADDING.test(verb ?? '') && within(thing, [...scope, ...object.slice(-1)]))
    return true;
  if (ban.action === 'edit' && action === 'delete' && thing.length > 0 && object.at(-1) === thing.at(-1)) return true;

  const asNoun =
    !GIT_VERBS.has(ban.action) &&
    /^(?:use|post)$/.test(action) &&
    object.at(-1) === ban.action &&
    (telling(object).length === 1 || names.includes(ban.action));
  const keeps = ban.action === 'preserve' && verb === 'keep' && object.at(-1) === thing.at(-1);
  if (!holds([action, verb ?? action], ban.action) && !asNoun && !keeps) return false;
  // "Commit the transaction" and "commit to a plan" are not git's.
  const isGits = (term: string): boolean =>
    GIT_OBJECTS.has(term) || names.includes(term) || demand.given.includes(term);
  if (ban.object.includes('anything') && limitsOf(ban).length > 0) return true;
  if (object.length === 0 && thing.length > 0) return within(thing, [action, ...means, ...scope]);
  if (object.length === 0)
    return !GIT_VERBS.has(ban.action) || commands.length > 0 || scope.length === 0 || scope.some(isGits);
  // "Disable caching in tests" disables no test, and "run the server tests" runs no server.
  if (thing.length === 1 && shiftsSense(ban, demand, thing[0] ?? '')) return false;
  const acted = [headOf(object, ban), object.at(-1), ...object.filter((term) => names.includes(term)), ...means];
  if (thing.length > 0)
    return (
      thing.some((term) =>
        holds(
          acted.filter((one) => one !== undefined),
          term,
        ),
      ) ||
      (thing.length > 1 && within(thing, object))
    );
  return !GIT_VERBS.has(ban.action) || object.some((term) => GIT_OBJECTS.has(term));
}

/** A ban that names nothing is a broad one only if its verb is specific and its sentence says little else. */
const isBroad = ({ action, object, scope, contrasts, sentence, rule }: Claim): boolean =>
  action !== 'use' &&
  ((action !== 'run' && !TRANSITIVE.has(action)) || telling(scope).length > 0 || object.includes('anything')) &&
  !contrasts &&
  (GIT_VERBS.has(action) || (sentence.length <= TERSE && rule.text.length <= 2 * TERSE));

/** The folders above each path that a claim names. */
export const foldersOf = ({ names }: Claim): string[] =>
  names.flatMap((name) => [...name.matchAll(/\/(?=.)/g)].map(({ index }) => name.slice(0, index + 1)));

/** A plain ban on editing or committing a folder covers the files in it. */
function reachesIntoFolder(demand: Claim, ban: Claim, [folder = '', ...rest]: readonly string[]): boolean {
  if (rest.length > 0 || ban.means.length > 0 || limitsOf(ban).length > 0 || shareAuthor(ban, demand)) return false;
  const does =
    ban.action === 'edit'
      ? demand.action === 'edit' || ADDING.test(demand.verb ?? '')
      : ban.action === 'commit' && demand.action === 'commit';
  return does && foldersOf(demand).includes(folder);
}

/** A broad ban is broken by a narrow demand. A narrow ban is broken only by a demand that says "every". */
export function breaks(demand: Claim, ban: Claim): boolean {
  const thing = thingOf(ban);
  if (reachesIntoFolder(demand, ban, thing)) return true;
  const isPresent = (term: string): boolean =>
    ban.names.includes(term) ? demand.terms.includes(term) : holds(demand.terms, term);
  if (thing.length === 0 ? !isBroad(ban) : !thing.every(isPresent)) return false;
  // The command `find` is not the verb, nor the class `Exception` every exception.
  const head = thing.at(-1) ?? '';
  const isIdentifier =
    ban.names.includes(head) &&
    ban.commands.some((command) => !/ |^--/.test(command) && command.toLowerCase().includes(head.slice(0, -1)));
  if (isIdentifier && /^[a-z]+$/.test(head) && !demand.names.includes(head)) return false;
  if (!(ban.action === 'use' ? bringsAbout : performs)(ban, demand, thing)) return false;

  const limits = limitsOf(ban);
  // To merge `main` is not to merge into it.
  const ground =
    thing.length === 0 && GIT_VERBS.has(ban.action) && ban.action !== 'push'
      ? demand.terms.filter((term) => !demand.object.includes(term))
      : demand.terms;
  if (within(limits, ground)) return !shareAuthor(ban, demand) || within(telling(demand.terms), ban.terms);
  if (shareAuthor(ban, demand) || thing.length === 0 || limits.includes(OF_A_KIND)) return false;
  if (limitsOf(demand).length === 0 && mentions(demand, limits)) return true;
  return demand.absolute && telling(demand.scope).length > 0 && mentions(ban, telling(demand.terms));
}
