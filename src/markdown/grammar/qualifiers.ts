import type { Directive } from '../../model/directive.ts';
import { IDLE_VERBS } from '../vocabulary/verbs.ts';
import type { Order } from './orders.ts';
import { tokensIn } from './slots.ts';
import { termsOf, textOf, type Token } from './tokens.ts';

/** In the scope of a ban that a clause narrows. No other rule has this term, so the ban stays narrow. */
export const OF_A_KIND = 'of-a-kind';

/** Whether words that leave no telling term narrow a ban: "comments that say what", "past entries", "used once". */
const isRestricted = (tokens: readonly Token[]): boolean =>
  tokens.some(({ mark, text, term, form }, at) => {
    const followsTerm = tokens[at - 1]?.term !== undefined;
    if (mark === 'that') return termsOf(tokens.slice(0, at)).length > 0;
    if (mark === 'you') return followsTerm;
    if (mark === 'to') return IDLE_VERBS.has(tokens[at + 1]?.text ?? '');
    if (form === 'ed') return followsTerm && IDLE_VERBS.has(term ?? '');
    const narrows = mark === 'over' || /^(?:first|last|everywhere|everything)$/.test(text);
    return narrows && tokens[at + 1]?.value === undefined;
  });

/** The phrases that say where an order holds. */
export const scopeOf = ({ force, slots, tokens }: Order): Token[][][] =>
  force === 'forbid' && isRestricted(tokens) ? [...slots.scope, [[{ text: 'such', term: OF_A_KIND }]]] : slots.scope;

const FOR_SOME_PROJECTS = /\b(?:new|personal|greenfield|work|client|company|side|shared|own) (?:project|repo)/;
const FOR_THE_REST = /\b(?:(?:every|any)(?:thing|where) else|elsewhere|(?:all|every|any) other|for the rest)\b/;

/** "If the repository has a lockfile", "for new projects" and "everywhere else" leave room for another rule. */
const yields = ({ force, slots, tokens }: Order): boolean =>
  termsOf(tokensIn(slots.condition)).some((term) => /^(?:repo|project|lockfile)$/.test(term)) ||
  FOR_SOME_PROJECTS.test(textOf(tokensIn(slots.scope))) ||
  (force !== 'forbid' && FOR_THE_REST.test(textOf(tokens)));

export const exceptionOf = (order: Order): Directive['exception'] =>
  order.slots.exception.length > 0 || yields(order) ? termsOf(tokensIn(order.slots.exception)) : undefined;

const NAMES_AN_EXCEPTION = /\bexceptions?\W{0,2}:|\b(?:the|one|only|sole) exceptions?(?: is| are|\.| to)|\bexcepted\b/i;

const isLenient = ({ force, object }: Directive): boolean =>
  (force === 'permit' || force === 'exempt') && !object.includes('approval');

/** "No mocks. They are fine for the clock": what a rule goes on to allow is an exception to what it has ordered. */
export function hedged(directives: Directive[], text: string): Directive[] {
  const hasException = NAMES_AN_EXCEPTION.test(text);
  const until = directives.findLastIndex(
    (one) => isLenient(one) && !/^I\b|\b(?:I can|enough|sufficient|suffices)\b/.test(one.sentence),
  );
  return directives.map((one, at) =>
    (hasException || at < until) && !isLenient(one) ? { ...one, exception: one.exception ?? [] } : one,
  );
}
