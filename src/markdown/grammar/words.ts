import { glossed } from '../vocabulary/glosses.ts';

/** A word or a sign, in lower case. */
export interface Word {
  text: string;
  /** The code span that it is part of, as written. */
  span?: string;
  /** Written as a name: in code, or with a capital that the start of the sentence does not explain. */
  isName?: boolean;
}

/** Longer text is a pasted blob, not a rule. */
const LONGEST_RULE = 4000;

const LINK = /\[([^[\]]{0,200})\]\([^()\s]{0,500}\)/g;
const NOISE =
  /~~[^~]{1,300}~~|\*\*|(?<=\w`)s\b|#\d+|\[![A-Z]+\]|\b(?:WARNING|Warning)(?=[*:!])|<\/?[a-z]{1,12}>(?![^`]{0,80}`)/g;
const SENTENCE_END = /`[^`]*`|\b(?:e\.g|i\.e|etc|vs)\.|[.!?](?=[*_"')]{0,3}(?:\s|$))|[。！？]/g;
const PIECE =
  /`([^`]+)`|\d{1,3}(?:,\d{3})+|(?:--|[.@])?[\p{L}\p{N}_]+(?:(?:['./]|-(?=[\p{L}\p{N}]))[\p{L}\p{N}_]+)*(?:\+\+|#|\/(?!\S))?|[-=]>|[<>]=?|(?<=\s)--?(?=\s)|[,;:：；()|%&+→≤≥—–]/gu;
const MEASURE = /^\d+(?:ms|s|m|min|h|[kmg]b|px)$/;
const UNITS = new Map(Object.entries({ s: 'seconds', m: 'minutes', min: 'minutes', h: 'hours' }));
const LOOKS_LIKE_CODE = /^(?:--|[.@])\w|^(?:yyyy|dd|mm)[/-]|\w\w\.[a-z]\w|\/$/i;
const NOT_THE_LANGUAGE = /^\s+(?:through|ahead|to|with|for|back|on|over|straight|into|via|in)\b/;

export function sentencesIn(text: string): string[] {
  const plain = text.slice(0, LONGEST_RULE).replace(LINK, '$1').replace(NOISE, '').replaceAll('’', "'");
  const sentences: string[] = [];
  let from = 0;
  for (const { 0: sign, index } of plain.matchAll(SENTENCE_END)) {
    if (sign.length > 1) continue;
    sentences.push(plain.slice(from, index + 1).trim());
    from = index + 1;
  }
  return [...sentences, plain.slice(from).trim()].filter((sentence) => sentence !== '');
}

/** What identifies one piece of code: `.unwrap()` is "unwrap", `Optional[str]` is "optional[]", `*.test.ts` ".test". */
function codeWord(piece: string): string {
  const call = /^\.?([\w.:$]+)!?\(/.exec(piece)?.[1];
  const generic = /^(\w{2,})([[<])/.exec(piece);
  const member = /^(\w+\.[\w.]+)</.exec(piece)?.[1];
  if (member) return member;
  if (generic) return `${generic[1]}${generic[2] === '[' ? '[]' : '<>'}`;
  return call ?? /^\*?(\.(?:test|spec))\b/.exec(piece)?.[1] ?? piece.replace(/^["']|["',;:]$/g, '');
}

/** `-euo` is `-e`, `-u` and `-o`. */
const singleFlags = (piece: string): string[] =>
  /^-[a-z]{2,3}$/.test(piece)
    ? piece
        .slice(1)
        .split('')
        .map((letter) => `-${letter}`)
    : [piece];

function codeWords(span: string): Word[] {
  const code = span.trim().toLowerCase();
  const isCall = /^[\w.:$]+!?\(/.test(code);
  const pieces = (isCall ? [code] : code.split(/\s+/)).filter((piece) => !/^(?:<.*>|#|\/\/|\$|\.{3})$/.test(piece));
  if (pieces[0] === 'git' && pieces[1] === 'add') pieces[1] = 'stage';
  if (pieces.length > 1 && pieces[0] === 'git') pieces.shift();
  return pieces
    .slice(0, 8)
    .flatMap(singleFlags)
    .map((piece) => ({ text: codeWord(piece) || piece, span, isName: true }));
}

function unitOf(measure: string): string {
  const unit = measure.replace(/^\d+/, '');
  return UNITS.get(unit) ?? unit;
}

function expanded(word: string): string[] {
  if (word === 'cannot' || word === "can't") return ['can', 'not'];
  if (word === "won't") return ['will', 'not'];
  if (word === 'dont') return ['do', 'not'];
  if (word.endsWith("n't")) return [word.slice(0, -3), 'not'];
  if (word.endsWith("'re")) return [word.slice(0, -3), 'are'];
  if (/^(?:it|that|there)'s$/.test(word)) return [word.slice(0, -2), 'is'];
  if (word.includes('/') && word !== 'i/o') return word.split('/').flatMap((part, at) => (at ? ['or', part] : [part]));
  return word === '-' || word === '--' ? ['—'] : word.replace(/'(?:s|ve|ll|d|m)$/, '').split(/(?<!^|^non)-(?!>)/);
}

export function wordsOf(sentence: string): Word[] {
  // Most entries of the vocabulary are like this.
  if (/^[a-z]+(?: [a-z]+)?$/.test(sentence)) return sentence.split(' ').map((text) => ({ text }));
  const text = glossed(sentence);
  const words: Word[] = [];
  for (const { 0: piece, 1: span, index } of text.matchAll(PIECE)) {
    const lower = piece.toLowerCase();
    if (span !== undefined) words.push(...codeWords(span));
    else if (MEASURE.test(lower)) words.push({ text: lower.replace(/\D+$/, '') }, { text: unitOf(lower) });
    else if (/^[a-z\d]+$/.test(lower)) {
      const isGo = piece === 'Go' && (words.length > 0 || !NOT_THE_LANGUAGE.test(text.slice(index + 2)));
      const isName = words.length > 0 && piece !== lower && words.at(-1)?.text !== '—';
      words.push({ text: isGo ? 'golang' : lower, isName });
    } else if (LOOKS_LIKE_CODE.test(piece)) words.push(...codeWords(piece));
    else words.push(...expanded(lower.replace(/^_+|_+$|(?<=\d),/g, '')).map((part) => ({ text: part })));
  }
  return words;
}
