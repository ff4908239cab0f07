import type { Predicate } from './predicate.ts';

const OUT = /^(?:out|off)$/;
const UNTOUCHED = /^(?:alone|untouched|unchanged)$/;

/** "Turn X off" and "keep X enabled". */
function switched(predicate: Predicate, words: RegExp): Predicate | undefined {
  const { rest } = predicate;
  const at = rest.findIndex(({ text }) => words.test(text));
  if (at <= 0) return undefined;
  return {
    ...predicate,
    verb: /^(?:on|enabled)$/.test(rest[at]?.text ?? '') ? 'enable' : 'disable',
    rest: rest.toSpliced(at, 1),
  };
}

/** "Leave pushing to me". The "me" is a filler, so the clause ends in "to". */
function leftToTheUser({ verb, subject, rest }: Predicate): Predicate | undefined {
  if (verb !== 'leave' || rest.at(-1)?.mark !== 'to') return undefined;
  const deed = rest[0]?.form === 'ing' ? rest[0].term : undefined;
  return { force: 'forbid', verb: deed, subject, rest: rest.slice(deed ? 1 : 0, -1) };
}

/** "Leave X out" and "keep X out of Y" forbid X; "leave X alone" forbids editing it. */
function leftOut({ subject, rest }: Predicate): Predicate | undefined {
  const at = rest.findIndex(({ text }) => OUT.test(text) || UNTOUCHED.test(text));
  if (at < 0) return undefined;
  const verb = OUT.test(rest[at]?.text ?? '') ? 'use' : 'edit';
  return { force: 'forbid', verb, subject, rest: rest.with(at, { text: 'in', mark: 'in' }) };
}

/** What a verb means together with a small word that stands apart from it. */
export function withParticle(predicate: Predicate): Predicate {
  const { force, verb, subject, rest } = predicate;
  // "X stays out of Y" and "X is off".
  if (force !== 'forbid' && !verb && subject.length > 0 && OUT.test(rest[0]?.text ?? ''))
    return { force: 'forbid', subject: [], rest: [...subject, ...rest.slice(1)] };
  if (verb === 'turn') return switched(predicate, /^(?:on|off)$/) ?? predicate;
  if (force || (verb !== 'leave' && verb !== 'keep')) return predicate;
  return leftToTheUser(predicate) ?? switched(predicate, /^(?:en|dis)abled$/) ?? leftOut(predicate) ?? predicate;
}
