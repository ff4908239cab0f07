import { expandBraces } from './braces.ts';
import { type At, inputOf, textOf, UNKNOWN_TEXT } from './context.ts';
import type { Lazy } from './files.ts';
import { expandGlob } from './listing.ts';
import { expandParameter, isList, presumedValue, valueOf, valuesOf } from './parameters.ts';
import { runApart } from './scripts.ts';
import { withVariable } from './state.ts';
import { nodesOf, type SyntaxNode, type Word, type WordPart } from './syntax.ts';
import { ANY, FRESH, WORDS } from './unknown.ts';
import { escapeWildcards, hasWildcard, unescapeWildcards } from './wildcard.ts';

/** `quoted` text stays as it is, a `glob` finds files, a `bare` value is split first, and `next` starts a new word. */
interface Piece {
  text: string;
  as: 'quoted' | 'glob' | 'bare' | 'next';
}

/** So that a value that doubles in a loop costs steps before it costs memory. */
const CHARACTERS_PER_STEP = 200;

function printedBy(at: At, script: SyntaxNode | undefined): Lazy {
  const output: Lazy[] = [];
  const forks = at.shell.forks;
  if (script) runApart({ ...at, output }, (child) => at.shell.runNode(script, child));
  if (at.shell.forks === forks) return textOf(output);
  // Each branch has printed, but only one of them will.
  return () => {
    const [only = '', ...others] = new Set(output.map((chunk) => chunk()).filter((text) => text !== ''));
    return others.length === 0 ? only : ANY;
  };
}

/** Runs the substitutions inside something whose own value does not matter, such as arithmetic. */
export function runSubstitutions(at: At, node: SyntaxNode): void {
  for (const inner of nodesOf(node, ({ type }) => type !== 'Script')) if (inner.type === 'Script') printedBy(at, inner);
}

/** Arithmetic is not worked out: each variable that it could set becomes some number. */
export function runArithmetic(at: At, node: SyntaxNode): void {
  runSubstitutions(at, node);
  for (const inner of nodesOf(node, ({ type }) => type !== 'Script')) {
    if (inner.type !== 'ArithmeticBinary' && inner.type !== 'ArithmeticUnary') continue;
    const target = inner.type === 'ArithmeticBinary' ? inner.left : inner.operand;
    const isSet = target.type === 'ArithmeticWord' && /^(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=)$/.test(inner.operator);
    if (isSet) at.state = withVariable(at.state, target.value, FRESH);
  }
}

function processFile(at: At, part: Extract<WordPart, { type: 'ProcessSubstitution' }>): string {
  const text = printedBy(part.operator === '>' ? { ...at, input: inputOf(UNKNOWN_TEXT) } : at, part.script);
  const name = `/dev/fd/${1000 + at.shell.effects.runs.length}`;
  at.shell.files.set(at.shell.files.locate('/', name), { kind: 'file', text });
  return name;
}

function piecesOfValues(values: readonly string[], quoted: boolean, joinedUp: boolean): Piece[] {
  if (!quoted) return [{ text: values.join(' '), as: 'bare' }];
  if (joinedUp) return [{ text: values.join(' '), as: 'quoted' }];
  return values.map((text, index) => ({ text, as: index === 0 ? 'quoted' : 'next' }));
}

function piecesOf(at: At, part: WordPart, quoted: boolean): Piece[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ text: part.value, as: 'quoted' }];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length === 0
        ? [{ text: '', as: 'quoted' }]
        : part.parts.flatMap((inner) => piecesOf(at, inner, true));
    case 'Glob':
      runSubstitutions(at, part);
      return [{ text: part.text, as: 'glob' }];
    case 'SimpleExpansion': {
      const name = part.text.slice(1);
      const values = valuesOf(at, name) ?? [presumedValue(name)];
      return piecesOfValues(name === '@' || name === '*' ? values : values.slice(0, 1), quoted, name !== '@');
    }
    case 'ParameterExpansion': {
      const expand = { text: (word: Word) => expandText(at, word), pattern: (word: Word) => expandPattern(at, word) };
      return piecesOfValues(expandParameter(at, part, expand), quoted, !isList(part) || !part.text.includes('@'));
    }
    case 'CommandExpansion':
      return piecesOfValues([withoutFinalNewlines(printedBy(at, part.script)())], quoted, true);
    case 'ProcessSubstitution':
      return [{ text: processFile(at, part), as: 'quoted' }];
    case 'ArithmeticExpansion':
      runArithmetic(at, part);
      return [{ text: FRESH, as: 'quoted' }];
    case 'ExtendedGlob':
      runSubstitutions(at, part);
      return [{ text: '*', as: 'glob' }];
    case 'BraceExpansion':
      runSubstitutions(at, part);
      return [{ text: part.text, as: 'quoted' }];
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

function piecesOfWord(at: At, parts: readonly WordPart[]): Piece[] {
  const pieces = parts.flatMap((part) => piecesOf(at, part, false));
  for (const { text } of pieces) at.shell.spend(text.length / CHARACTERS_PER_STEP);
  const [first] = parts;
  const tilde = first?.type === 'Literal' ? /^~([+-]?)(?=\/|$)/.exec(first.text) : null;
  if (tilde && pieces[0]) {
    const folder = valueOf(at, { '+': 'PWD', '-': 'OLDPWD' }[tilde[1] ?? ''] ?? 'HOME') ?? at.shell.machine.home ?? ANY;
    pieces[0].text = folder + pieces[0].text.slice(tilde[0].length);
  }
  return pieces;
}

const partsOf = (word: Word): readonly WordPart[] =>
  word.parts ?? [{ type: 'Literal', text: word.text, value: word.value, pos: word.pos, end: word.end }];

const joinedText = (pieces: Piece[]): string =>
  pieces.map(({ text, as }) => (as === 'next' ? ` ${text}` : text)).join('');

/** One string, neither split nor globbed, as in an assignment. */
export const expandText = (at: At, word: Word): string => joinedText(piecesOfWord(at, partsOf(word)));

export const expandHereDocument = (at: At, parts: readonly WordPart[]): string =>
  joinedText(parts.flatMap((part) => piecesOf(at, part, true)));

/** A pattern for `wildcard`, as in a `case`. */
export const expandPattern = (at: At, word: Word): string =>
  piecesOfWord(at, partsOf(word))
    .map(({ text, as }) => (as === 'glob' || as === 'bare' ? text : escapeWildcards(text)))
    .join('');

export function splitFields(at: At, text: string): string[] {
  const separators = at.state.variables.get('IFS')?.[0] ?? ' \t\n';
  return separators.split('').reduce((fields, separator) => fields.flatMap((field) => field.split(separator)), [text]);
}

/** Each field as a pattern, in which quoted text is escaped. */
function fieldsOf(at: At, pieces: Piece[]): string[] {
  const fields: (string | undefined)[] = [undefined];
  const add = (text: string) => fields.push((fields.pop() ?? '') + text);
  for (const { text, as } of pieces) {
    if (as === 'next') fields.push(undefined);
    if (as !== 'bare') {
      add(as === 'glob' ? text : escapeWildcards(text));
      continue;
    }
    for (const [index, field] of splitFields(at, text).entries()) {
      if (index > 0) fields.push(undefined);
      if (field !== '') add(field.replaceAll(ANY, WORDS).replaceAll('\\', '\\\\'));
    }
  }
  return fields.filter((field) => field !== undefined);
}

/** The arguments that a word becomes. Its substitutions are run on the way. */
export function expandWord(at: At, word: Word): string[] {
  const { files, spend } = at.shell;
  return expandBraces(partsOf(word), spend)
    .flatMap((parts) => fieldsOf(at, piecesOfWord(at, parts)))
    .flatMap((field) => {
      const found = hasWildcard(field) && field !== '[' ? expandGlob(files, at.state.cwd, field) : [];
      spend(found.length / 10);
      return found.length > 0 ? found : [unescapeWildcards(field)];
    });
}
