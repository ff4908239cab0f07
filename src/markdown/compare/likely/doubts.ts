import type { Rule } from '../../../model/rule.ts';
import { claimsOf } from '../claims.ts';
import { optionsOf } from './links.ts';
import { scoreOf } from './score.ts';
import { gistOf, isScored } from './subjects.ts';

/** Below this, what an exact comparison found is more likely a word in two senses or a rule for another case. */
const DOUBTFUL = -1.5;

/** Whether a term only says what the rule chooses: a number, a name, an option or what that is an option for. */
const isChoice = (term: string, rule: Rule): boolean =>
  /^\d/.test(term) ||
  claimsOf(rule).some(({ names }) => names.includes(term)) ||
  optionsOf(rule).some(({ words, family }) => words.includes(term) || family.context().related.has(term));

const saysMore = (rule: Rule, other: Rule): boolean =>
  gistOf(rule).some((term) => !gistOf(other).includes(term) && !isChoice(term, rule));

/** To the score an exception is a sign of agreement, but "not unless I ask" leaves no room for a standing order. */
const waitsToBeAsked = (rule: Rule): boolean => claimsOf(rule).some(({ exception }) => exception?.includes('approval'));

/** A path has no second sense. */
const namesPath = (rule: Rule): boolean => gistOf(rule).some((term) => term.includes('/'));

/** Whether the score speaks against a clash that an exact comparison found. Word for word, that always stands. */
export function isUnlikely(a: Rule, b: Rule): boolean {
  const both = [a, b];
  if (a.file === b.file || !both.every(isScored) || both.some(waitsToBeAsked) || both.every(namesPath)) return false;
  return (saysMore(a, b) || saysMore(b, a)) && scoreOf(a, b) < DOUBTFUL;
}
