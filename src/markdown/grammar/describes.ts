import { once } from '../../system/values.ts';
import { MARKS } from '../vocabulary/marks.ts';
import { entriesOf } from '../vocabulary/table.ts';
import { DESCRIBING, LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { LEADING_FORCE, TRAILING_FORCE } from './clauses.ts';

const SEVERAL_CLAUSES = /[,;:|—–(']| - |\. /;
/** "The entry point is `src/main.ts`" says which file is which. */
const NAMES_A_FILE = /^[\w ]{1,40} is `[\w.@-]*\/[\w./@-]*\.\w+`\.?$/;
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

const patterns = once(() => {
  const phrases = Object.entries(MARKS).flatMap(([mark, list]) => (STIRRING_MARKS.has(mark) ? entriesOf(list) : []));
  const single = new Set(phrases.filter((phrase) => /^[a-z]+$/.test(phrase))).add('cannot');
  // "Must not" is found by its "must", and a shorter pattern is a faster one.
  const words = [
    ...single,
    ...phrases.filter((phrase) => /^[a-z ]+$/.test(phrase) && !phrase.split(' ').some((word) => single.has(word))),
  ];
  return {
    /** A word that could make a sentence more than a description. */
    stirring: new RegExp(`\\b(?:${words.join('|')})\\b`),
    /** One that ends the sentence is a noun: "state lives in stores". */
    describing: new RegExp(` (?:${[...DESCRIBING].join('|')}) `),
  };
});

/** A quick test for "the handler returns a result". Most of a long file is such prose, and need not be parsed. */
export function plainlyDescribes(text: string): boolean {
  if (SEVERAL_CLAUSES.test(text)) return false;
  const lower = text.toLowerCase();
  const first = lower.slice(0, lower.indexOf(' '));
  if (!/^[a-z]+$/.test(first) || LIGHT_VERBS.has(first) || PLAIN_VERBS.has(first) || NOUN_VERBS.has(first))
    return false;
  const { describing, stirring } = patterns();
  if (describing.test(lower)) return !stirring.test(lower);
  return NAMES_A_FILE.test(lower) && !stirring.test(lower.slice(0, lower.indexOf(' is `')));
}
