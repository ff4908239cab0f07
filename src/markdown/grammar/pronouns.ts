import { PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { CONDITIONS, topicOf } from './clauses.ts';
import type { Predicate } from './predicate.ts';
import { isEmpty, type Slots } from './slots.ts';
import { hasMark, type Token } from './tokens.ts';

type Antecedent = Pick<Predicate, 'force' | 'verb'> & { slots: Slots; tokens: Token[] };

/** The "snapshot tests" of "snapshot tests rot", and the "types" of "the compiler infer types". */
function nounPhraseIn(tokens: readonly Token[]): Token[] {
  const from = tokens.findLastIndex(({ form, term }) => form === 'base' && PLAIN_VERBS.has(term ?? '')) + 1;
  const plural = tokens.findIndex(({ text }, at) => at >= from && /[^s]s$/.test(text));
  return tokens.slice(from < tokens.length ? from : 0, plural < 0 ? undefined : plural + 1);
}

/**
 * "It" and "them" stand for what the last order acted on, or else for what the sentence opened with. One that stands
 * for something unknown matches nothing.
 */
export function resolvePronoun(
  { rest }: Predicate,
  slots: Slots,
  last: Antecedent | undefined,
  opened: readonly Token[],
): void {
  const at = rest.findIndex(({ mark, text }) => mark === 'it' || (rest.length === 1 && /^(?:any|one)$/.test(text)));
  if (at < 0 || hasMark(rest.slice(0, at), 'unless', ...CONDITIONS)) return;
  const unknown = [[[{ text: 'it', term: 'it' }]]];
  // "Never use it for these" is narrow.
  if (at > 2 || (at > 0 && !isEmpty(slots.object))) {
    if (rest[at - 1]?.mark === 'in') slots.scope.push(...unknown);
    return;
  }
  const isRemark =
    last?.force === 'state' ||
    (last?.tokens[0]?.term !== undefined && (last.force === 'permit' || (!last.verb && hasMark(last.tokens, 'be'))));
  const acted = last && !isRemark ? last.slots.object.map((phrase) => phrase.map(nounPhraseIn)) : [];
  const topic = topicOf(isRemark ? last.tokens : opened);
  slots.object = [acted, [[topic]]].find((meant) => !isEmpty(meant)) ?? unknown;
}
