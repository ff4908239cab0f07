import type { Rule } from '../../../model/rule.ts';
import { memoize, once } from '../../../system/values.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { readingOf } from '../../directives.ts';
import { OF_A_KIND } from '../../grammar/qualifiers.ts';
import { termsOf } from '../../grammar/tokens.ts';
import { stemOf } from '../../stems.ts';
import { RELATIVES } from '../../vocabulary/relatives.ts';
import { entriesOf, rowsOf } from '../../vocabulary/table.ts';
import { type Claim, claimsOf } from '../claims.ts';
import { telling, termsIn } from '../scope.ts';

const heads = once(
  () =>
    new Map(
      rowsOf(RELATIVES).flatMap((row) => {
        const terms = entriesOf(row).flatMap(termsIn);
        return terms.map((term) => [term, terms[0] ?? term] as const);
      }),
    ),
);

/** The loose spellings of a term: itself, the head of its relatives, and the words of a compound or a path. */
export const keysOf = memoize((term: string): string[] => {
  const words = term.split(/[^\p{L}\d]+/u).filter((word) => word.length > 2 && word !== term);
  return [...new Set([heads().get(term) ?? term, ...words.map(stemOf).map((word) => heads().get(word) ?? word)])];
});

export const areAkin = (a: string, b: string): boolean => keysOf(a).some((key) => keysOf(b).includes(key));

export const hasKin = (terms: readonly string[], term: string): boolean => terms.some((one) => areAkin(one, term));

export const distinct = (terms: readonly string[]): string[] =>
  [...new Set(terms)].filter((term) => term !== OF_A_KIND && term !== 'it' && term !== '');

/** A ban with a number sets a bound, as a demand does. */
export const isAgainst = ({ force, amount }: Claim): boolean => force === 'exempt' || (force === 'forbid' && !amount);

/** Every telling term of a rule, whatever the grammar made of it. */
export const gistOf = weakMemo((rule: Rule): string[] =>
  distinct(telling([...termsOf(readingOf(rule).sentences.flat()), ...claimsOf(rule).flatMap(({ terms }) => terms)])),
);

export const wordsOf = weakMemo((claim: Claim): string[] => distinct([...claim.terms, claim.verb ?? '']));

/** The share of `terms` that have kin among `others`. */
export const shareIn = (terms: readonly string[], others: readonly string[]): number =>
  terms.length === 0 ? 1 : terms.filter((term) => hasKin(others, term)).length / terms.length;

export const missingFrom = (others: readonly string[], terms: readonly string[]): string[] =>
  terms.filter((term) => !hasKin(others, term));
