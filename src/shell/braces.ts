import type { WordPart } from './syntax.ts';
import { FRESH } from './unknown.ts';

const MAX_ALTERNATIVES = 256;

const literal = (text: string): WordPart => ({ type: 'Literal', text, value: text, pos: 0, end: 0 });

function sequence(body: string): string[] | undefined {
  const [, from, to, by = '1'] = /^(-?\d{1,9}|[a-z])\.\.(-?\d{1,9}|[a-z])(?:\.\.-?(\d{1,9}))?$/i.exec(body) ?? [];
  if (from === undefined || to === undefined) return undefined;
  const isNumeric = /\d/.test(from);
  const [first, last] = isNumeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const step = (Number(by) || 1) * (first <= last ? 1 : -1);
  const length = Math.floor((last - first) / step) + 1;
  if (!(length <= MAX_ALTERNATIVES)) return [FRESH];
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  const spell = (value: number) => (isNumeric ? String(value).padStart(width, '0') : String.fromCharCode(value));
  return Array.from({ length }, (_, index) => spell(first + index * step));
}

/** A brace or comma that has a meaning, or a part of the word between them. */
type Item = '{' | ',' | '}' | WordPart;

function itemsOfText(text: string): Item[] {
  return Array.from(text.matchAll(/\\(.)|[{,}*?]|[^\\{,}*?]+/gs), ([piece, escaped]): Item => {
    if (piece === '{' || piece === ',' || piece === '}') return piece;
    if (piece !== '*' && piece !== '?') return literal(escaped ?? piece);
    return { type: 'Glob', kind: piece === '*' ? 'star' : 'question', text: piece, value: piece, pos: 0, end: 0 };
  });
}

function itemsOf(part: WordPart): Item[] {
  if (part.type !== 'BraceExpansion') return [part];
  if (!part.parts) return itemsOfText(part.text);
  return [
    '{',
    ...part.parts.flatMap((inner) => (inner.type === 'Literal' ? itemsOfText(inner.text) : itemsOf(inner))),
    '}',
  ];
}

function choicesOf(body: Item[]): Item[][] {
  const choices: Item[][] = [[]];
  for (const item of body) {
    if (item === ',') choices.push([]);
    else choices.at(-1)?.push(item);
  }
  if (choices.length > 1) return choices;
  const steps = sequence(body.map((item) => (typeof item === 'string' ? item : item.text)).join(''));
  return steps?.map((step) => [literal(step)]) ?? [[literal('{'), ...body, literal('}')]];
}

/** The words that `a{b,c}` and `{1..3}` stand for, innermost braces first. */
export function expandBraces(parts: readonly WordPart[], spend: (steps: number) => void): (readonly WordPart[])[] {
  if (!parts.some(({ type }) => type === 'BraceExpansion')) return [parts];
  const words = new Map<string, WordPart[]>();
  const waiting = [parts.flatMap(itemsOf)];
  for (let items = waiting.pop(); items; items = waiting.pop()) {
    spend(items.length);
    const close = items.indexOf('}');
    const open = close < 0 ? -1 : items.lastIndexOf('{', close);
    if (open < 0) {
      const word = items.map((item) => (typeof item === 'string' ? literal(item) : item));
      // Going from the inside out reaches a word beside a nested brace more than once.
      words.set(word.map(({ text }) => text).join(''), word);
      continue;
    }
    const [before, after] = [items.slice(0, open), items.slice(close + 1)];
    for (const choice of choicesOf(items.slice(open + 1, close)).reverse())
      waiting.push([...before, ...choice, ...after]);
  }
  return [...words.values()];
}
