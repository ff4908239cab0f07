import type { Rule } from '../../../model/rule.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import type { Token } from '../../grammar/tokens.ts';
import { areRivals, optionsMentioned } from '../choices.ts';
import { claimsOf } from '../claims.ts';
import { areAkin, areElsewhere, areOpposite } from './kin.ts';
import { mentionsOf } from './mentions.ts';

/** How a word of one rule answers to the other rule, and to which of its words, by position. */
export interface Link {
  relation: string;
  to: number[];
}

export const optionsOf = weakMemo((rule: Rule) => claimsOf(rule).flatMap(optionsMentioned));

type Term = Token & { term: string };

/** A stem shorter than this turns up inside other words by chance. */
const SHORTEST_PART = 4;

const undoes = (a: string, b: string): boolean => /^(?:un|non-?|in|dis)$/.test(a.slice(0, -b.length)) && a.endsWith(b);

/** The closest comes first. */
const RELATIONS: [string, (ours: Term, theirs: Term, nameRivals: (a: string, b: string) => boolean) => boolean][] = [
  ['same', (a, b) => a.term === b.term],
  ['rival', (a, b, nameRivals) => nameRivals(a.term, b.term)],
  ['elsewhere', (a, b) => areElsewhere(a.term, b.term)],
  ['undone', (a, b) => undoes(a.term, b.term) || undoes(b.term, a.term)],
  ['kin', (a, b) => areAkin(a.term, b.term)],
  ['opposite', (a, b) => areOpposite(a.term, b.term)],
  ['less', (a, b) => (a.value ?? NaN) < (b.value ?? NaN)],
  ['more', (a, b) => (a.value ?? NaN) > (b.value ?? NaN)],
  [
    'part',
    ({ term: a }, { term: b }) => Math.min(a.length, b.length) >= SHORTEST_PART && (a.includes(b) || b.includes(a)),
  ],
];

const isTerm = (token: Token): token is Term => token.term !== undefined;

/** One link for each mention of `rule`. */
export function linksFrom(rule: Rule, other: Rule): Link[] {
  const rivals = optionsOf(rule).flatMap((ours) =>
    optionsOf(other)
      .filter((theirs) => areRivals(ours, theirs))
      .map(({ words }) => [ours.words, words] as const),
  );
  const nameRivals = (a: string, b: string): boolean =>
    rivals.some(([ours, theirs]) => ours.includes(a) && theirs.includes(b));
  const others = mentionsOf(other);
  return mentionsOf(rule).map(({ token }) => {
    if (!isTerm(token)) return { relation: 'mark', to: [] };
    for (const [relation, holds] of RELATIONS) {
      const to: number[] = [];
      others.forEach(({ token: theirs }, at) => isTerm(theirs) && holds(token, theirs, nameRivals) && to.push(at));
      if (to.length > 0) return { relation, to };
    }
    return { relation: 'alone', to: [] };
  });
}
