import type { Rule } from '../../model/rule.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { termsOf, tokensOf } from '../grammar/tokens.ts';
import { picksOf } from './choices.ts';
import { claimsOf } from './claims.ts';
import { telling } from './scope.ts';

const LONGEST = 600;

/** What a rule is about: its telling terms, and the subject of any option that it picks. */
export const topicsOf = weakMemo((rule: Rule): string[] => {
  const subjects = claimsOf(rule).flatMap((claim) => picksOf(claim).map(({ family }) => `about ${family.subject}`));
  const terms = telling(termsOf(tokensOf(rule.text.slice(0, LONGEST)))).filter((term) => !/^\d/.test(term));
  return [...new Set([...terms, ...subjects])];
});
