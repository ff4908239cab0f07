import type { Redirection, SyntaxNode, Word, WordPart } from '../../shell/syntax.ts';
import { joined, NOTHING, placeAt, replacedIn, sliced, type Traced, tracedAt, unescaped, UNKNOWN } from './traced.ts';

export interface Expander {
  source: Traced;
  variable: (name: string) => Traced | undefined;
  /** What a substitution prints. */
  capture: (script: SyntaxNode) => Traced;
}

/** Inside backquotes, positions do not count from the script's start. */
const asWritten = (source: Traced, { pos, text }: { pos: number; text: string }): Traced =>
  source.text.startsWith(text, pos) ? sliced(source, pos, pos + text.length) : tracedAt(text, placeAt(source, pos));

const unquoted = (text: Traced): Traced => replacedIn(text, /\\([$`"\\])|\\\n/g, ([, sign = '']) => sign);

function partValue(part: WordPart, expander: Expander): Traced {
  const { source, variable, capture } = expander;
  if (part.type === 'SingleQuoted') return sliced(asWritten(source, part), 1, -1);
  if (part.type === 'AnsiCQuoted') return unescaped(sliced(asWritten(source, part), 2, -1));
  if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') return partsValue(part.parts, expander);
  if (part.type === 'SimpleExpansion') return variable(part.text.slice(1)) ?? UNKNOWN;
  if (part.type === 'CommandExpansion') return part.script ? capture(part.script) : UNKNOWN;
  if (part.type === 'ArithmeticExpansion' || part.type === 'ProcessSubstitution') return UNKNOWN;
  if (part.type !== 'ParameterExpansion') return unquoted(asWritten(source, part));
  const { parameter, operation, prefix } = part;
  const fallback = operation?.type === 'Default' ? wordValue(operation.operand, expander) : NOTHING;
  return (prefix === undefined ? variable(parameter) : undefined) ?? (fallback.text === '' ? UNKNOWN : fallback);
}

const partsValue = (parts: readonly WordPart[], expander: Expander): Traced =>
  joined(parts.map((part) => partValue(part, expander)));

export const wordValue = (word: Word, expander: Expander): Traced =>
  word.parts ? partsValue(word.parts, expander) : tracedAt(word.value, placeAt(expander.source, word.pos));

/** The text of a here-document or a here-string. */
export function fedText(redirection: Redirection, expander: Expander): Traced | undefined {
  if (redirection.type === 'HereString') return redirection.target && wordValue(redirection.target, expander);
  if (redirection.type !== 'HereDoc') return undefined;
  const { body, delimiter } = redirection;
  if (body.parts) return partsValue(body.parts, expander);
  const text = asWritten(expander.source, body);
  return delimiter?.quoted ? text : unquoted(text);
}
