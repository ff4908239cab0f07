// The only module that knows the parser, whose interface changes often.
import { forEachChild, parse, type ParsedScript, type SyntaxNode } from 'unbash';
import { withinTime } from '../system/deadline.ts';
import { RuleholdError } from '../system/errors.ts';

export type {
  AndOr,
  Assignment,
  Case,
  Command,
  For,
  If,
  ParameterExpansionPart,
  ParsedScript,
  Pipeline,
  Redirection,
  SyntaxNode,
  TestExpression,
  While,
  Word,
  WordPart,
} from 'unbash';

/** Twice what Linux lets one argument hold. */
export const MAX_SCRIPT_LENGTH = 256 * 1024;

// The parser is superlinear on unclosed substitutions. Below this many it is always quick, and a watchdog costs more.
const FEW_OPENERS = 24;
const PARSE_TIME_MS = 1500;

export interface Syntax {
  script: ParsedScript;
  /** The first syntax error, nested scripts included. The tree is then the parser's best guess. */
  fault: string | undefined;
}

/** `root` and the nodes under it, in source order. `enters` can leave a subtree out. */
export function nodesOf(root: SyntaxNode, enters: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    found.push(node);
    const children: SyntaxNode[] = [];
    if (enters(node)) forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) waiting.push(child);
  }
  return found;
}

function parseWhole(text: string): Syntax {
  const script = parse(text);
  // Substitutions are parsed on first use, so this walk is also what finishes the parse.
  const errors = nodesOf(script).flatMap((node) => (node.type === 'Script' ? (node.errors ?? []) : []));
  return { script, fault: errors[0]?.message };
}

/** Throws a RuleholdError on text that is too long or too tangled to read quickly. */
export function parseShell(text: string): Syntax {
  if (text.length > MAX_SCRIPT_LENGTH) {
    throw new RuleholdError(`The command is over ${MAX_SCRIPT_LENGTH / 1024} KiB, the most that rulehold reads.`);
  }
  try {
    const isPlain = text.split(/[({[`]/, FEW_OPENERS + 1).length <= FEW_OPENERS;
    return isPlain ? parseWhole(text) : withinTime(PARSE_TIME_MS, 'Reading the command', () => parseWhole(text));
  } catch (error) {
    throw error instanceof RangeError ? new RuleholdError('The command is nested too deeply to read.') : error;
  }
}
