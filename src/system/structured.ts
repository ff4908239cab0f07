import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { lineAt, lineFinder, occursOver } from './text.ts';
import { once } from './values.ts';
import { withCommas } from './words.ts';

export interface SyntaxFault {
  line: number;
  /** Such as "a comment" or "value expected". */
  what: string;
  /** The text may well be valid: it is past one of rulehold's limits. */
  isLimit?: boolean;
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

function nameFault(text: string, { error, offset }: Pick<ParseError, 'error' | 'offset'>): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'a comment';
  if (/^[\]}]/.test(text.slice(offset)) && text.slice(0, offset).trimEnd().endsWith(',')) return 'a trailing comma';
  const pasted = PASTE_DAMAGE.find(([mark]) => mark.test(text.slice(offset)));
  return pasted?.[1] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

// Counted by commas and opening brackets. A value takes up to 60 bytes of memory, however short its text.
const MOST_VALUES = 2_000_000;

/** Parses JSON, strictly unless `dialect` allows more, and gives the line of the first fault. */
export function parseJson(text: string, dialect: JsonDialect = {}): Parsed {
  if (occursOver(text, /[,[{]/, MOST_VALUES)) {
    return {
      fault: { line: 1, what: `over ${withCommas(MOST_VALUES)} values, the most that rulehold reads`, isLimit: true },
    };
  }
  try {
    return { value: JSON.parse(text) };
  } catch {
    return parseLeniently(text, dialect);
  }
}

function parseLeniently(text: string, { comments = false, trailingCommas = false }: JsonDialect): Parsed {
  const options = { disallowComments: !comments, allowTrailingComma: trailingCommas };
  let fault: SyntaxFault = { line: 1, what: 'nesting too deep to read', isLimit: true };
  // Left to itself, the parser goes on and keeps an error for each bad word.
  const onError = (error: ParseError['error'], offset: number) => {
    fault = { line: lineAt(text, offset), what: nameFault(text, { error, offset }) };
    throw new SyntaxError(fault.what);
  };
  try {
    visit(text, { onError }, options);
    return { value: parse(text, [], options) };
  } catch {
    return { fault };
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
