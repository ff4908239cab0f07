import type { Rule } from '../../../model/rule.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { optionsMentioned } from '../choices.ts';
import { type Claim, claimsOf, type Comparison, isBuried } from '../claims.ts';
import { telling } from '../scope.ts';
import { coreOf } from './bans.ts';
import { evidenceBetween } from './evidence.ts';
import { isAgainst, keysOf, wordsOf } from './gists.ts';
import type { Evidence } from './ground.ts';
import { THRESHOLD, WEIGHTS } from './weights.ts';

/** In a longer rule, in characters, words are shared by chance. */
const LONGEST_RULE = 140;

const claimsIn = weakMemo((rule: Rule): Claim[] =>
  rule.text.length > LONGEST_RULE ? [] : claimsOf(rule).filter((claim) => !isBuried(claim)),
);

const subjectsOf = weakMemo((claim: Claim): string[] => [
  ...new Set([
    ...(isAgainst(claim) ? coreOf(claim) : telling(wordsOf(claim))).flatMap(keysOf),
    ...optionsMentioned(claim).map(({ family }) => `about ${family.id}`),
  ]),
]);

const scoreOf = ({ contest, signs }: Evidence): number =>
  Object.entries(signs).reduce((sum, [sign, value]) => sum + Number(value) * (WEIGHTS[contest][sign] ?? 0), 0);

/** Two short rules that no exact comparison settles, and whose signs of a clash add up to enough. */
export const LIKELY: Comparison<Claim> = {
  mostFiled: 6,
  itemsOf: claimsIn,
  filedUnder: (claim) => (isAgainst(claim) ? [] : subjectsOf(claim)),
  looksFor: (claim) => subjectsOf(claim).map((key) => [key]),
  compare(claim, demand) {
    const evidence = evidenceBetween(claim, demand);
    if (!evidence || scoreOf(evidence) < THRESHOLD) return undefined;
    const { contest, subject } = evidence;
    if (contest === 'value') return { kind: 'value', subject };
    if (claim.force === 'exempt') return { kind: 'waiver', subject, excuses: 'seeker' };
    return { kind: demand.force === 'permit' ? 'waiver' : 'polarity', subject };
  },
};
