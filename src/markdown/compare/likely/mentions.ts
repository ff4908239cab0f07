import type { Rule } from '../../../model/rule.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { readingOf } from '../../directives.ts';
import { CONDITIONS, LEADING_FORCE, TRAILING_FORCE } from '../../grammar/clauses.ts';
import { isMarked, splitAt, type Token, tokensOf } from '../../grammar/tokens.ts';
import { sentencesIn } from '../../grammar/words.ts';
import type { Mark } from '../../vocabulary/marks.ts';
import { type Claim, claimsOf } from '../claims.ts';

/** A word of a rule, and what the rule does with it. */
export interface Mention {
  token: Token;
  /** The nearest word that gives it a force: the "never" before it, or the "is fine" after it. */
  governor: string;
  /** What opens its phrase: "with", "when", a bracket. */
  phrase: string;
  /** What the grammar made of it, each as a force and a slot: "forbid-object". Empty where it saw no order. */
  parts: string[];
}

const GOVERNING: Mark[] = [...LEADING_FORCE, 'not', 'rather', 'without', 'past'];
const OPENING: Mark[] = [...CONDITIONS, 'unless', 'aside', 'that', 'in', 'to', 'with', 'of', 'be', 'colon', 'next'];
const SLOTS = ['object', 'means', 'scope', 'condition', 'exception', 'given', 'label'] as const;

function partsOf(term: string, claims: readonly Claim[]): string[] {
  const parts = claims.flatMap((claim) => {
    const slots: string[] = SLOTS.filter((slot) => claim[slot]?.includes(term));
    if (claim.action === term || claim.verb === term) slots.push('deed');
    if (claim.object.at(-1) === term) slots.push('head');
    return slots.map((slot) => `${claim.contrasts ? 'reject' : claim.force}-${slot}`);
  });
  return [...new Set(parts)];
}

/** Reads by position alone, so it has an answer where the grammar has none or a wrong one. */
function mentionsIn(clause: readonly Token[], claims: readonly Claim[], frame: string): Mention[] {
  const verdict = clause.findLastIndex((token) => isMarked(token, ...TRAILING_FORCE));
  let [governor, phrase, inBrackets] = ['', 'start', false];
  return clause.map((token, at) => {
    if (isMarked(token, 'open', 'close')) inBrackets = token.mark === 'open';
    if (isMarked(token, 'close', 'but', 'colon', 'next')) governor = '';
    if (isMarked(token, 'comma', 'close', 'but')) phrase = 'comma';
    const mention = {
      token,
      governor: governor || (at < verdict ? (clause[verdict]?.mark ?? '') : frame),
      phrase: inBrackets ? 'bracket' : phrase,
      parts: token.term ? partsOf(token.term, claims) : [],
    };
    if (isMarked(token, ...GOVERNING)) governor = `${/^(?:never|no|not)$/.test(governor) ? 'not-' : ''}${token.mark}`;
    if (isMarked(token, ...OPENING)) phrase = token.mark ?? '';
    return mention;
  });
}

const LONGEST_TITLE = 80;

/** The words of the line that introduces a rule, and then all of its own, even those that the grammar passes over. */
export const mentionsOf = weakMemo((rule: Rule): Mention[] => {
  const { illustrates, force = 'none' } = readingOf(rule).setting;
  const frame = `under-${illustrates ? 'example' : force}`;
  const title = tokensOf((rule.leadIns.at(-1) ?? rule.headings.at(-1) ?? '').slice(0, LONGEST_TITLE));
  const clauses = sentencesIn(rule.text).flatMap((sentence) => splitAt(tokensOf(sentence), 'stop'));
  return [
    ...title.map((token) => ({ token, governor: 'title', phrase: 'title', parts: [] })),
    ...clauses.flatMap((clause) => mentionsIn(clause, claimsOf(rule), frame)),
  ];
});
