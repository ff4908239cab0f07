import type { Rule } from '../../../model/rule.ts';
import { claimsOf, type Comparison } from '../claims.ts';
import { areReconciled } from './reconciled.ts';
import { scoreOf } from './score.ts';
import { isScored, MOST_SHARING_A_SUBJECT, subjectsOf } from './subjects.ts';
import { verdictOn } from './verdict.ts';

/** The score that a pair must reach on its own. */
const ENOUGH = 2.5;
/** The files of one repository repeat and describe one another far more often than they disagree. */
const ENOUGH_IN_ONE_TEAM = 4;

const isTeams = ({ layer }: Rule): boolean => layer === 'project' || layer === 'nested';

const givesOrder = (rule: Rule): boolean => claimsOf(rule).some(({ force }) => force !== 'state');

const scoresEnough = (a: Rule, b: Rule): boolean =>
  [a, b].every(isTeams) ? [a, b].every(givesOrder) && scoreOf(a, b) >= ENOUGH_IN_ONE_TEAM : scoreOf(a, b) >= ENOUGH;

/** Two short rules in different files that no exact comparison settles, and that score enough. */
export const LIKELY: Comparison<Rule> = {
  mostFiled: MOST_SHARING_A_SUBJECT,
  itemsOf: (rule) => (isScored(rule) ? [rule] : []),
  filedUnder: subjectsOf,
  looksFor: (rule) => subjectsOf(rule).map((key) => [key]),
  // Each finds the other, so one order is enough.
  compare: (a, b) =>
    a.file < b.file && a.text !== b.text && !areReconciled(a, b) && scoresEnough(a, b) ? verdictOn(a, b) : undefined,
};
