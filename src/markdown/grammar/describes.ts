import { once } from '../../system/values.ts';
import { MARKS } from '../vocabulary/marks.ts';
import { entriesOf } from '../vocabulary/table.ts';
import { DESCRIBING, LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { LEADING_FORCE, TRAILING_FORCE } from './clauses.ts';

const SEVERAL_CLAUSES = /[,;:|—–(']| - /;

/** The words that could make a sentence more than a description. */
const stirring = once(() => {
  const marks = [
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
  ] as const;
  const phrases = Object.entries(MARKS).flatMap(([mark, list]) =>
    marks.some((one) => one === mark) ? entriesOf(list) : [],
  );
  const longestWords = phrases.map((phrase) => phrase.split(' ').reduce((a, b) => (b.length > a.length ? b : a)));
  return new Set(longestWords);
});

/** A quick test for "the handler returns a result". Most of a long file is such prose, and need not be parsed. */
export function plainlyDescribes(text: string): boolean {
  if (SEVERAL_CLAUSES.test(text) || text.includes('. ')) return false;
  const words = text.toLowerCase().split(' ');
  const [first = ''] = words;
  if (!/^[a-z]+$/.test(first) || LIGHT_VERBS.has(first) || PLAIN_VERBS.has(first) || NOUN_VERBS.has(first))
    return false;
  const verb = words.findIndex((word) => DESCRIBING.has(word));
  // One that ends the sentence is a noun: "state lives in stores".
  return verb > 0 && verb < words.length - 1 && !words.some((word) => stirring().has(word.replace(/\.$/, '')));
}
