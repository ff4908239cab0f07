import { withinTime } from '../../system/deadline.ts';
import { messageOf, RuleholdError } from '../../system/errors.ts';

export interface RegexMatch {
  line: number;
  column: number;
  text: string;
  offset: number;
}

const LONGEST_SEARCH_MS = 2000;

function compile(source: string): RegExp {
  try {
    return new RegExp(source, 'gm');
  } catch (error) {
    throw new RuleholdError(`${messageOf(error)}.`, { cause: error });
  }
}

function search(regex: RegExp, text: string): RegexMatch[] {
  const lineEnds = /\r\n|\r|\n/g;
  let [line, lineStart, next] = [1, 0, lineEnds.exec(text)];
  return Array.from(text.matchAll(regex), ({ 0: found, index: offset }) => {
    // `^\s*x` also takes in the blank lines above the code that it is after.
    const start = offset + Math.max(0, found.search(/\S/));
    for (; next && lineEnds.lastIndex <= start; next = lineEnds.exec(text))
      [line, lineStart] = [line + 1, lineEnds.lastIndex];
    return { line, column: start - lineStart + 1, text: found.slice(start - offset), offset: start };
  });
}

/** Every match of a policy's regex, in which `^` and `$` match at each line. A runaway search is cut short. */
export function regexMatches(source: string, text: string, deadline: number): RegexMatch[] {
  const regex = compile(source);
  const timeout = Math.ceil(Math.max(1, Math.min(LONGEST_SEARCH_MS, deadline - Date.now())));
  return withinTime(timeout, `The regex /${source}/`, () => search(regex, text));
}
