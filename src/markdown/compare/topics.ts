import { termsOf, tokensOf } from '../grammar/tokens.ts';
import { picksOf } from './choices.ts';
import { claimsOf, perRule } from './claims.ts';
import { telling } from './scope.ts';

const LONGEST = 600;

/** What a rule is about: its telling terms, and the subject of any option that it picks. */
export const topicsOf = perRule((rule): string[] => {
  const subjects = claimsOf(rule).flatMap((claim) => picksOf(claim).map(({ family }) => `about ${family.subject}`));
  const terms = telling(termsOf(tokensOf(rule.text.slice(0, LONGEST)))).filter((term) => !/^\d/.test(term));
  return [...new Set([...terms, ...subjects])];
});
