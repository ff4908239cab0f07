import type { Rule } from '../../../model/rule.ts';
import { concatenated } from '../../../system/values.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { readingOf } from '../../directives.ts';
import { termsOf } from '../../grammar/tokens.ts';
import { glossed } from '../../vocabulary/glosses.ts';
import { claimsOf } from '../claims.ts';
import { telling } from '../scope.ts';
import { contrastsOf, keysOf } from './kin.ts';
import { optionsOf } from './links.ts';

/** The examples that the weights are fitted to have no longer rule, in characters. */
const LONGEST_RULE = 160;

/** The examples are in English, so in any other script even a "not" would go unseen. */
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]/u;

export const isScored = ({ text }: Rule): boolean => text.length <= LONGEST_RULE && !OTHER_SCRIPT.test(glossed(text));

/** Every telling term of a rule, whatever the grammar made of it. */
export const gistOf = weakMemo((rule: Rule): string[] => {
  const written = termsOf(concatenated(readingOf(rule).sentences));
  return telling([...new Set(concatenated([written, ...claimsOf(rule).map(({ terms }) => terms)]))]);
});

/** A subject that more rules have than this is too common to tell anything. */
export const MOST_SHARING_A_SUBJECT = 8;

/** Two rules are scored only if they have one of these in common. */
export const subjectsOf = weakMemo((rule: Rule): string[] => {
  const terms = gistOf(rule);
  const families = optionsOf(rule).map(({ family }) => `family ${family.id}`);
  return [...new Set(concatenated([...terms.map(keysOf), ...terms.map(contrastsOf), families]))];
});
