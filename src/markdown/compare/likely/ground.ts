import { readingOf } from '../../directives.ts';
import { hasMark } from '../../grammar/tokens.ts';
import { MANY_SENSES } from '../../vocabulary/synonyms.ts';
import { GIT_VERBS } from '../../vocabulary/verbs.ts';
import { limitsOf } from '../breaks.ts';
import { type Claim, claimsOf } from '../claims.ts';
import { isArea } from '../scope.ts';
import { distinct, gistOf, hasKin, missingFrom, shareIn } from './gists.ts';

/** Signs for and against a clash, each from 0 to 1. */
export type Signs = Record<string, number | boolean>;

export interface Evidence {
  /** A ban or an exemption against a demand, or two demands for different things. */
  contest: 'ban' | 'value';
  signs: Signs;
  subject: string;
}

export const upTo = (most: number, { length }: readonly unknown[]): number => Math.min(length, most) / most;

export const isAmbiguous = (term: string): boolean => MANY_SENSES.has(term) || GIT_VERBS.has(term);

export const isFirm = ({ sentence }: Claim): boolean =>
  /\b(?:must|only|always|every|each|all|any|has to|have to|required)\b/i.test(sentence);

/** The share of the two claims that pass a test. */
export const either = (claims: readonly Claim[], test: (claim: Claim) => boolean): number =>
  claims.filter(test).length / claims.length;

/** How far two rules are about the same thing, and hold in the same place. */
export function groundOf(a: Claim, b: Claim): Signs {
  const [ours, theirs] = [gistOf(a.rule), gistOf(b.rule)];
  const shared = ours.filter((term) => hasKin(theirs, term));
  const [ourLimits, theirLimits] = [
    missingFrom(theirs, distinct(limitsOf(a))),
    missingFrom(ours, distinct(limitsOf(b))),
  ];
  const shares = [shareIn(ours, theirs), shareIn(theirs, ours)];
  return {
    base: 1,
    sharedTerms: upTo(3, shared),
    sharesOneTerm: shared.length <= 1,
    sharedRareTerms: upTo(
      2,
      shared.filter((term) => theirs.includes(term) && !isAmbiguous(term) && !isArea(term)),
    ),
    sharesName: a.names.some((name) => b.names.includes(name)),
    largerShare: Math.max(...shares),
    smallerShare: Math.min(...shares),
    bothLimited: ourLimits.length > 0 && theirLimits.length > 0,
    // The more that two rules say, the more words they share by chance.
    longerRule: upTo(16, ours.length > theirs.length ? ours : theirs),
    unsharedTerms: upTo(20, [...missingFrom(ours, theirs), ...missingFrom(theirs, ours)]),
    muchCode: either([a, b], ({ rule }) => rule.text.split('`').length > 5),
    manyClaims: either([a, b], ({ rule }) => claimsOf(rule).length > 3),
    labelled: either([a, b], ({ label }) => label.length > 0),
    pointsToPath: either([a, b], ({ names }) => names.some((name) => name.includes('/'))),
    soft: a.soft || b.soft,
    speaksOfPast: [a, b].some(({ rule }) => hasMark(readingOf(rule).sentences.flat(), 'past')),
  };
}
