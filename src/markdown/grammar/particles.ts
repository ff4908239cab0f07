import type { Predicate } from './predicate.ts';
import { termFor, type Token } from './tokens.ts';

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

/** The "commit" of "uncommitted". */
export function undoneVerb({ text, span }: Token): string | undefined {
  const done = /^un(?!less|used|related|expected|needed|limited|defined|wanted)([a-z]{3,}ed)$/.exec(text)?.[1];
  return done && !span ? termFor(done) : undefined;
}

/** "Leave X uncommitted" forbids committing it, and "keep X running" orders it to be run. */
function leftInState({ verb, subject, rest }: Predicate): Predicate | undefined {
  const at = rest.findIndex(
    (token, index) =>
      index > 0 &&
      rest[index - 1]?.mark !== 'the' &&
      !rest[index + 1]?.term &&
      (undoneVerb(token) || (verb === 'keep' && token.text === 'running')),
  );
  const state = rest[at];
  if (!state) return undefined;
  const undone = undoneVerb(state);
  return { force: undone ? 'forbid' : undefined, verb: undone ?? 'run', subject, rest: rest.toSpliced(at, 1) };
}

/** What a verb means together with a small word that stands apart from it. */
export function withParticle(predicate: Predicate): Predicate {
  const { force, verb, subject, rest } = predicate;
  // "X stays out of Y" and "X is off".
  if (force !== 'forbid' && !verb && subject.length > 0 && OUT.test(rest[0]?.text ?? ''))
    return { force: 'forbid', subject: [], rest: [...subject, ...rest.slice(1)] };
  // "Our code is semicolon-free".
  const lacking = rest.at(-1)?.text === 'free' ? rest.at(-2) : undefined;
  if (force !== 'forbid' && lacking?.term)
    return { force: 'forbid', subject: [...subject, ...rest.slice(0, -2)], rest: [lacking] };
  // "Source maps disabled".
  if (!force && !verb && rest.length > 1 && rest.at(-1)?.text === 'disabled')
    return { force: 'forbid', subject, rest: rest.slice(0, -1) };
  // "Warnings can be left as they are" excuses from mending them.
  if (force === 'permit' && verb === 'leave' && UNTOUCHED.test(rest.at(-1)?.text ?? ''))
    return { force: 'exempt', verb: 'fix', subject, rest: rest.filter(({ text }) => !UNTOUCHED.test(text)) };
  if (verb === 'turn') return switched(predicate, /^(?:on|off)$/) ?? predicate;
  if (force || (verb !== 'leave' && verb !== 'keep')) return predicate;
  return (
    leftToTheUser(predicate) ??
    switched(predicate, /^(?:en|dis)abled$/) ??
    leftOut(predicate) ??
    leftInState(predicate) ??
    predicate
  );
}
