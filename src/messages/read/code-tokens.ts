// Python, JavaScript and jq are alike enough in their strings, calls and objects for one reader to find their texts.
import { sliced, type Traced } from './traced.ts';

export type Language = 'python' | 'javascript' | 'jq';

export type Token = { at: number } & (
  | { kind: 'name' | 'sign'; text: string }
  /** `holes` finds the expressions in it, each as its first group. */
  | { kind: 'string'; text: ''; body: Traced; holes?: RegExp }
  /** A pair of brackets. `text` is the opening one. */
  | { kind: 'group'; text: string; inner: Token[] }
);

const quoted = (mark: string) => String.raw`${mark}(?:[^${mark}\\\n]|\\[^])*${mark}`;
const STRINGS = `${quoted('"')}|${quoted("'")}`;
const JS_REGEX = String.raw`(?<=[(,=:!&|?]\s?)\/(?:[^/\\\n[]|\\.|\[[^\]\n]{0,200}\]){1,300}\/`;
const TEMPLATE = String.raw`\x60(?:\$\{[^{}\n]{0,200}\}|[^\x60\\]|\\[^])*?(?:\x60|$)`;

const lexer = (comment: string, string: string): RegExp =>
  new RegExp(String.raw`(${comment})|(${string})|([\w$]+)|[=!<>+]=+|=>|&&|\|\||\?\?|\S|\n`, 'g');

const LEXERS: Record<Language, RegExp> = {
  python: lexer(String.raw`#.*|\\\n`, String.raw`[rRfFbu]{0,2}(?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${STRINGS})`),
  javascript: lexer(String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)|^#!.*|${JS_REGEX}`, `${STRINGS}|${TEMPLATE}`),
  jq: lexer('#.*', String.raw`"(?:[^"\\]|\\[^])*"`),
};

const MOST_NESTED = 100;

function stringToken(source: Traced, at: number, written: string, language: Language): Token {
  const [opening = '', prefix = '', mark = ''] = /^(\w*)("""(?=.)|'''(?=.)|.)/s.exec(written) ?? [];
  const body = sliced(source, at + opening.length, at + written.length - mark.length);
  const token = { kind: 'string', text: '', at, body } as const;
  if (language === 'jq') return { ...token, holes: /\\\(([^()]*)\)/dg };
  if (mark === '`') return { ...token, holes: /\$\{([^{}]*)\}/dg };
  return /f/i.test(prefix) ? { ...token, holes: /(?<!\{)\{([^{}]+)\}/dg } : token;
}

/** The tokens without comments, nested by their brackets. A line end is a sign. */
export function tokensIn(source: Traced, language: Language): Token[] {
  const top: Token[] = [];
  const open = [top];
  for (const { 0: text, 1: comment, 2: string, 3: name, index: at } of source.text.matchAll(LEXERS[language])) {
    const tokens = open.at(-1) ?? top;
    if (comment !== undefined) continue;
    if (string !== undefined) tokens.push(stringToken(source, at, string, language));
    else if ('([{'.includes(text)) {
      if (open.length > MOST_NESTED) break;
      const inner: Token[] = [];
      tokens.push({ kind: 'group', text, at, inner });
      open.push(inner);
    } else if (')]}'.includes(text)) open.length = Math.max(1, open.length - 1);
    else tokens.push({ kind: name === undefined ? 'sign' : 'name', text, at });
  }
  return top;
}

export function splitAt(tokens: readonly Token[], ...signs: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind !== 'group' && signs.includes(token.text)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

const withoutLineEnds = (tokens: readonly Token[]): Token[] => tokens.filter(({ text }) => text !== '\n');

export const itemsOf = (token: Token | undefined): Token[][] =>
  token?.kind === 'group' ? splitAt(withoutLineEnds(token.inner), ',') : [];

/** The expression that starts at `start`, to the end of its statement. */
export function expressionFrom(tokens: readonly Token[], start: number): Token[] {
  let end = start;
  for (; end < tokens.length && tokens[end]?.text !== ';'; end++) {
    if (tokens[end]?.text !== '\n' || end === start) continue;
    const goesOn = /^[+?]$/.test(tokens[end - 1]?.text ?? '') || /^[+.?:]$/.test(tokens[end + 1]?.text ?? '');
    if (!goesOn) break;
  }
  return withoutLineEnds(tokens.slice(start, end));
}
