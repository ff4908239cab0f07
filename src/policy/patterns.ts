// A pattern in a policy runs on every tool call, so one that could stall the gate is refused when the policy loads.
import { messageOf } from '../system/errors.ts';

export interface PatternFault {
  message: string;
  remedy: string;
}

const MOST_STARS_IN_NAME = 4;
const MOST_DOUBLE_STARS = 4;
const MOST_BRACES = 8;

const occurrences = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

export function globFault(glob: string): PatternFault | undefined {
  if (glob.startsWith('!')) {
    return { message: `The glob "${glob}" is negated, which is not supported.`, remedy: 'List what it should match.' };
  }
  const names = glob.split('/');
  const runsAway =
    names.some((name) => occurrences(name, /\*+/g) > MOST_STARS_IN_NAME) ||
    names.filter((name) => name === '**').length > MOST_DOUBLE_STARS ||
    occurrences(glob, /\{/g) > MOST_BRACES;
  if (!runsAway) return undefined;
  return {
    message: `The glob "${glob}" could take very long to match.`,
    remedy: `Use at most ${MOST_STARS_IN_NAME} * in a name, ${MOST_DOUBLE_STARS} ** and ${MOST_BRACES} {…}.`,
  };
}

// An atom (an escape, a class, a group's start or one character), then its quantifier.
const REGEX_PIECE =
  /(\\[pP]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<\w+>|:))?|.)([*+?]|\{\d+(?:,\d*)?\})?\??/gs;

interface Branch {
  repeats: boolean;
  /** It has a part that occurs a fixed number of times, which marks where each round starts. */
  anchored: boolean;
}

/** Finds the usual cause of exponential matching: a repeated group made only of repeats, as in `(\w+\s*)+`. */
function repeatsARepeat(source: string): boolean {
  const enclosing: Branch[][] = [];
  let branches: Branch[] = [{ repeats: false, anchored: false }];
  for (const [, atom = '', quantifier = ''] of source.matchAll(REGEX_PIECE)) {
    const isRepeated = /^[*+]$|,\}$/.test(quantifier);
    if (atom === '|') {
      branches.push({ repeats: false, anchored: false });
    } else if (atom.startsWith('(')) {
      enclosing.push(branches);
      branches = [{ repeats: false, anchored: false }];
    } else {
      const isLoose = atom === ')' && branches.some(({ repeats, anchored }) => repeats && !anchored);
      if (isLoose && isRepeated) return true;
      if (atom === ')') branches = enclosing.pop() ?? branches;
      const branch = branches.at(-1);
      if (branch && (isRepeated || isLoose)) branch.repeats = true;
      else if (branch && quantifier !== '?') branch.anchored = true;
    }
  }
  return false;
}

export function regexFault(source: string): PatternFault | undefined {
  try {
    RegExp(source);
  } catch (error) {
    return {
      message: `The regex is not valid: ${messageOf(error).split(': ').at(-1)?.toLowerCase()}.`,
      remedy: 'Write it as JavaScript reads it, in single quotes, with \\ before a literal ( [ or *.',
    };
  }
  if (!repeatsARepeat(source)) return undefined;
  return {
    message: 'The regex repeats a group that itself only repeats, which can take for ever to match.',
    remedy: 'Drop one of the two repeats: write a+ for (a+)+.',
  };
}
