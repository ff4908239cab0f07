import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineAt, lineFinder } from './text.ts';
import { once } from './values.ts';

export interface SyntaxFault {
  line: number;
  /** Such as "a comment" or "value expected". */
  what: string;
}

export type Parsed = { value: unknown; fault?: undefined } | { value?: undefined; fault: SyntaxFault };

export interface JsonDialect {
  comments?: boolean;
  trailingCommas?: boolean;
}

const PASTE_DAMAGE: [RegExp, string][] = [
  [/^```/, 'a Markdown code fence'],
  [/^[“”]/, 'a curly quote'],
  [/^\u00A0/, 'a no-break space'],
];

function nameFault(text: string, { error, offset }: ParseError): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'a comment';
  if (/^[\]}]/.test(text.slice(offset)) && text.slice(0, offset).trimEnd().endsWith(',')) return 'a trailing comma';
  const pasted = PASTE_DAMAGE.find(([mark]) => mark.test(text.slice(offset)));
  return pasted?.[1] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

/** Parses JSON, strictly unless `dialect` allows more, and gives the line of the first fault. */
export function parseJson(text: string, dialect: JsonDialect = {}): Parsed {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return parseLeniently(text, dialect);
  }
}

function parseLeniently(text: string, { comments = false, trailingCommas = false }: JsonDialect): Parsed {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { disallowComments: !comments, allowTrailingComma: trailingCommas });
    const [first] = errors;
    return first ? { fault: { line: lineAt(text, first.offset), what: nameFault(text, first) } } : { value };
  } catch {
    return { fault: { line: 1, what: 'nesting too deep to read' } };
  }
}

/** A function that gives the line of the value at `keys` in JSON text, or of its nearest parent that exists. */
export function jsonLineFinder(text: string): (...keys: (string | number)[]) => number {
  let tree: ReturnType<typeof parseTree>;
  const lines = once(() => lineFinder(text));
  return (...keys) => {
    try {
      tree ??= parseTree(text, [], { allowTrailingComma: true });
    } catch {
      return 1;
    }
    for (let depth = keys.length; tree && depth > 0; depth--) {
      const node = findNodeAtLocation(tree, keys.slice(0, depth));
      if (node) return lines()(node.offset);
    }
    return 1;
  };
}
