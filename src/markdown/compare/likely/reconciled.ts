import type { Rule } from '../../../model/rule.ts';
import { claimsOf } from '../claims.ts';
import { areApart, isLocal } from '../scope.ts';
import { agreeOnOrder } from '../sequences.ts';
import { areAkin, areOpposite } from './kin.ts';
import { gistOf } from './subjects.ts';

/** The examples hold no folders, so the score cannot tell what a folder's rule is confined to. */
const keepToTheirFolders = (a: Rule, b: Rule): boolean =>
  [a, b].some(isLocal) && claimsOf(a).every((ours) => claimsOf(b).every((theirs) => areApart(ours, theirs)));

/** A deed, its thing, and at most one more spelling of either. */
const MOST_BARE_TERMS = 3;

const hasOwnDeed = (rule: Rule, other: Rule): boolean =>
  gistOf(rule).length <= MOST_BARE_TERMS &&
  claimsOf(rule).some(
    ({ action }) =>
      !/^(?:use|run)$/.test(action) &&
      !gistOf(other).some((term) => areAkin(term, action) || areOpposite(term, action)),
  );

/** Two bare orders to do different things to one thing: "commit `dist/`" and "never edit `dist/`". */
const haveOtherDeeds = (a: Rule, b: Rule): boolean => hasOwnDeed(a, b) && hasOwnDeed(b, a);

/** Whether the grammar shows how both rules can be followed, whatever they score. */
export const areReconciled = (a: Rule, b: Rule): boolean =>
  [keepToTheirFolders, haveOtherDeeds, agreeOnOrder].some((reconciles) => reconciles(a, b));
