import { stemOf } from '../stems.ts';
import type { Mark } from '../vocabulary/marks.ts';
import { LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { lexicon } from './lexicon.ts';
import { longestPhrase } from './phrases.ts';
import { type Word, wordsOf } from './words.ts';

/** A word or a phrase: either a mark, which shapes the sentence, or a term, which means something. */
export interface Token extends Word {
  mark?: Mark;
  term?: string;
  /** Set if it can be a verb. */
  form?: 'base' | 'ing' | 'ed' | 's';
  value?: number;
  /** The sentence takes it for granted: "relative imports need an extension" asks for no relative import. */
  isGiven?: boolean;
}

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const ADJECTIVES = new Set<Mark>(['required', 'optional', 'fine', 'banned']);

const VERB_ENDING = /^[a-z]{3,}(?:(?:iz|lis|nis)(?:e|ed|ing)|if(?:y|ied|ying))$/;

const isVerb = (term: string): boolean => PLAIN_VERBS.has(term) || LIGHT_VERBS.has(term) || NOUN_VERBS.has(term);

function formOf(words: readonly string[]): Token['form'] {
  if (words.some((word) => /[a-z]{2}ing$/.test(word) && !isVerb(word))) return 'ing';
  if (
    words.some((word) =>
      /[^e]ed$|(?:written|built|thrown|shown|drawn|^kept|^made|^given|^caught|^left|^sent|^hidden|^taken|^chosen|^spelt)$/.test(
        word,
      ),
    )
  )
    return 'ed';
  if (words.some((word) => /(?:[^s]s|ion|ent|ance|ence|ive|ble|er|or|al|ly)$/.test(word) && !isVerb(word))) return 's';
  return 'base';
}

function paraphrased(words: readonly Word[]): Word[] {
  const texts = words.map(({ text, span }) => (span ? '' : text));
  const { paraphrases } = lexicon();
  const result: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const found = longestPhrase(paraphrases, texts, at);
    const word = words[at];
    if (found) {
      result.push(...found.value.map((text) => ({ text })));
      at += found.length - 1;
    } else if (word) result.push(word);
  }
  return result;
}

function codeTerm({ text, span }: Word): string | undefined {
  const { stemmed } = lexicon();
  const whole = span?.includes(' ') ? undefined : longestPhrase(stemmed, [`\`${text}`], 0);
  const flag = /^--([a-z]+)$/.exec(text)?.[1];
  return whole?.value ?? (flag && (longestPhrase(stemmed, [stemOf(flag)], 0)?.value ?? stemOf(flag)));
}

function termToken(word: Word, term: string, texts: readonly string[]): Token {
  const text = texts.join(' ');
  const value = /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : NUMBERS.indexOf(text);
  if (value >= 0) return { text, span: word.span, term: text === 'one' ? text : String(value), value };
  const form = (isVerb(term) || VERB_ENDING.test(text)) && !word.span ? formOf(texts) : undefined;
  return { text, span: word.span, isName: word.isName, term, form };
}

/** "Process long lists with `xargs`": plain words up to a "with", and code after it. */
function endsInTool(tokens: readonly Token[]): boolean {
  const at = tokens.findIndex(
    (token, index) => !token.term && (index < 2 || !isMarked(token, 'in', 'to', 'the', 'last')),
  );
  return (
    at > 1 &&
    tokens[at]?.mark === 'with' &&
    tokens[at + 1]?.span !== undefined &&
    tokens.slice(at + 1).every(({ span }) => span) &&
    tokens[1]?.form !== 's'
  );
}

/** A word after "do not" is a verb, and so is one that opens a sentence before "the", "every" or a tool. */
function isUnlistedVerb(tokens: readonly Token[], at: number): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (
    !token?.term ||
    token.form ||
    token.span ||
    token.isName ||
    token.term.includes('-') ||
    !/^[a-z]+$/.test(token.text)
  )
    return false;
  if (at > 0) return /^(?:do|must|should) not$/.test(tokens[at - 1]?.text ?? '') && !token.text.endsWith('ly');
  const hasObject = isMarked(next, 'the', 'it') || /^(?:every|each|all)$/.test(next?.text ?? '');
  return (hasObject || endsInTool(tokens)) && formOf([token.text]) === 'base';
}

function inContext(token: Token, at: number, tokens: readonly Token[]): Token {
  if (isUnlistedVerb(tokens, at)) return { ...token, form: 'base' };
  if (token.text === 'as long as' && tokens[at + 1]?.value !== undefined) return { ...token, mark: 'most' };
  // "Must be salted" names a deed, whether or not the vocabulary has the verb.
  const isDeed =
    at > 1 && tokens[at - 1]?.mark === 'be' && isMarked(tokens[at - 2], 'must', 'never') && token.text.endsWith('ed');
  return isDeed && token.term === stemOf(token.text) ? { ...token, form: 'ed' } : token;
}

export function tokensOf(sentence: string): Token[] {
  const { marks, spelt, stemmed } = lexicon();
  const words = paraphrased(wordsOf(sentence));
  const texts = words.map(({ text }) => text);
  const prose = words.map(({ text, span }) => (span ? '' : text));
  const stems = texts.map(stemOf);
  const tokens: Token[] = [];
  for (let at = 0, word = words[0]; word; word = words[at]) {
    const mark = longestPhrase(marks, prose, at);
    const exact = longestPhrase(spelt, texts, at);
    const loose = longestPhrase(stemmed, stems, at);
    const known = (loose?.length ?? 0) > (exact?.length ?? 0) ? loose : exact;
    // In "expected failures" and "optional fields" the word is an adjective, and gives no force.
    const isAdjective =
      mark?.length === 1 &&
      ADJECTIVES.has(mark.value) &&
      (tokens.at(-1)?.term === undefined ||
        (tokens.at(-1)?.form === 'base' && !NOUN_VERBS.has(tokens.at(-1)?.term ?? ''))) &&
      tokens.at(-1)?.mark !== 'be' &&
      at + 1 < words.length &&
      !longestPhrase(marks, prose, at + 1);
    const isMark = mark && !isAdjective && !(at === 0 && word.text === 'using') && mark.length >= (known?.length ?? 0);
    const length = (isMark ? mark.length : known?.length) ?? 1;
    const phrase = texts.slice(at, at + length);
    if (!isMark) {
      const term = (word.span && length === 1 && codeTerm(word)) || (known?.value ?? stemOf(word.text));
      tokens.push(termToken(word, term, phrase));
    } else if (mark.value !== 'filler') tokens.push({ text: phrase.join(' '), mark: mark.value });
    at += length;
  }
  return tokens.map(inContext);
}

/** The term of one plain word, without the cost of reading it as a sentence. */
export function termFor(word: string): string {
  const { spelt, stemmed } = lexicon();
  const stem = stemOf(word);
  return spelt.next?.get(word)?.value ?? stemmed.next?.get(stem)?.value ?? stem;
}

export function termsOf(tokens: readonly Token[]): string[] {
  const terms: string[] = [];
  for (const { term } of tokens) if (term !== undefined) terms.push(term);
  return terms;
}

export const textOf = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

export const given = (token: Token): Token => Object.assign({}, token, { isGiven: true });

export const asGiven = (tokens: readonly Token[]): Token[] => tokens.map(given);

export const hasMark = (tokens: readonly Token[], ...marks: Mark[]): boolean =>
  tokens.some(({ mark }) => mark !== undefined && marks.includes(mark));

export const isMarked = (token: Token | undefined, ...marks: Mark[]): boolean =>
  token?.mark !== undefined && marks.includes(token.mark);

/** The runs of tokens between those that bear one of `marks`. */
export function splitAt(tokens: readonly Token[], ...marks: Mark[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (isMarked(token, ...marks)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}
