import { once } from '../../system/values.ts';
import { MARKS } from '../vocabulary/marks.ts';
import { entriesOf } from '../vocabulary/table.ts';
import { DESCRIBING, LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { LEADING_FORCE, TRAILING_FORCE } from './clauses.ts';

const SEVERAL_CLAUSES = /[,;:|—–(']| - |\. /;
const STIRRING_MARKS = new Set<string>([
  ...LEADING_FORCE,
  ...TRAILING_FORCE,
  'be',
  'not',
  'and',
  'but',
  'next',
  'every',
  'only',
  'when',
]);

const longestWordOf = (phrase: string): string => phrase.split(' ').reduce((a, b) => (b.length > a.length ? b : a));

const patterns = once(() => {
  const phrases = Object.entries(MARKS).flatMap(([mark, list]) => (STIRRING_MARKS.has(mark) ? entriesOf(list) : []));
  const words = new Set(phrases.map(longestWordOf).filter((word) => /^[a-z]+$/.test(word)));
  return {
    /** A word that could make a sentence more than a description. */
    stirring: new RegExp(`\\b(?:${[...words].join('|')})\\b`),
    /** One that ends the sentence is a noun: "state lives in stores". */
    describing: new RegExp(` (?:${[...DESCRIBING].join('|')}) `),
  };
});

/** A quick test for "the handler returns a result". Most of a long file is such prose, and need not be parsed. */
export function plainlyDescribes(text: string): boolean {
  if (SEVERAL_CLAUSES.test(text)) return false;
  const lower = text.toLowerCase();
  const first = /^[a-z]+(?= )/.exec(lower)?.[0];
  if (!first || LIGHT_VERBS.has(first) || PLAIN_VERBS.has(first) || NOUN_VERBS.has(first)) return false;
  return patterns().describing.test(lower) && !patterns().stirring.test(lower);
}
