import type { Directive } from '../../model/directive.ts';
import type { Clash, Rule } from '../../model/rule.ts';
import { concatenated } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { readingOf } from '../directives.ts';
import { termsOf, type Token, tokensOf } from '../grammar/tokens.ts';
import { LANGUAGE_OF } from '../vocabulary/facets.ts';

/** A directive in its rule. */
export interface Claim extends Directive {
  rule: Rule;
  /** Its action, unless that is "use", and the terms of its object, means, scope and condition. */
  terms: readonly string[];
  /** The terms of its whole rule, then those of each lead-in and heading, innermost first. */
  surroundings: readonly (readonly string[])[];
}

export interface Verdict extends Pick<Clash, 'kind' | 'subject'> {
  /** Set for a waiver in which the one that looked is the one that excuses itself. */
  excuses?: 'seeker';
}

/** One way in which two rules can clash. The keys let an index find the few pairs worth comparing. */
export interface Comparison<Item> {
  /** A key with more items than this under it is too common to tell anything, and is passed over. */
  mostFiled?: number;
  itemsOf: (rule: Rule) => readonly Item[];
  filedUnder: (item: Item) => readonly string[];
  /** Lists of keys. An item can clash only with one that is filed under every key of some list. */
  looksFor: (item: Item) => readonly (readonly string[])[];
  /** `seeker` is the one that looked. For a waiver, `seeker` is the rule and `found` excuses itself. */
  compare: (seeker: Item, found: Item) => Verdict | undefined;
}

const languagesOf = (patterns: readonly string[]): string[] =>
  patterns.flatMap((pattern) => {
    const extensions = pattern.slice(pattern.lastIndexOf('.') + 1).match(/\w+/g) ?? [];
    return termsOf(tokensOf(extensions.map((extension) => LANGUAGE_OF.get(extension) ?? extension).join(', ')));
  });

/** "Not even locally" widens a rule, and must not confine it to what it names. */
function withoutConcession(tokens: Token[]): Token[] {
  const at = tokens.findIndex(({ text }) => text === 'even' || text === 'including');
  return at < 0 ? tokens : tokens.slice(0, at);
}

/** The terms of each lead-in and heading, innermost first, and then the languages that the rule's file is for. */
export const termsAbove = (rule: Rule): string[][] => [
  ...readingOf(rule).setting.topics,
  rule.appliesTo ? languagesOf(rule.appliesTo) : [],
];

export const claimsOf = weakMemo((rule: Rule): Claim[] => {
  const { directives, sentences } = readingOf(rule);
  if (directives.length === 0) return [];
  const surroundings = [termsOf(concatenated(sentences.map(withoutConcession))), ...termsAbove(rule)];
  return directives.map((directive) => {
    const { action, object, means, scope, condition } = directive;
    const terms = concatenated([action === 'use' ? [] : [action], object, means, scope, condition]);
    // With the spread first, Node 20 gives each object a shape of its own, which slows all that reads it.
    return { rule, terms, surroundings, ...directive };
  });
});

export const isDemand = ({ force }: Directive): boolean =>
  force === 'require' || force === 'prefer' || force === 'state';

/** A convention stated as a fact, with nothing to show that it is an order. It may as well report an exception. */
export const isReport = ({ force, absolute, verbless }: Claim): boolean => force === 'state' && !absolute && !verbless;

/** Past this many characters, a rule's sentences lean on one another. */
export const ESSAY = 200;

/** A statement or a bare phrase in a long rule, or with much else in it, describes. */
export const isBuried = ({ force, verbless, rule, terms, label, sentence }: Claim): boolean =>
  force === 'state' &&
  (rule.text.length > ESSAY || (verbless && (terms.length - label.length > 5 || sentence.includes('→'))));
