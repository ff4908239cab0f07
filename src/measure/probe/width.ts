import { splitLines } from '../../system/text.ts';

const FEWEST_LINES = 3;
const FEWEST_WORDS = 5;
// Models count characters roughly, and a line ends early when the next word is long.
const [UNDER, OVER] = [10, 2];

/** The lines that were broken in the middle of a paragraph. Only those say anything about a limit. */
function wrappedLines(text: string): string[] {
  const lines = splitLines(text);
  let isCode = false;
  return lines.filter((line, index) => {
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
    const goesOn = /^\s*[\p{L}("'`]/u.test(lines[index + 1] ?? '') && !/^\s*```/.test(lines[index + 1] ?? '');
    return !isCode && goesOn && !/^\s*[#|]/.test(line) && line.trim().split(/\s+/).length >= FEWEST_WORDS;
  });
}

/** The 90th percentile of the wrapped lines' lengths, so that one stray line decides nothing. Undefined if too few. */
export function wrapWidthOf(texts: readonly string[]): number | undefined {
  const lengths = texts
    .flatMap(wrappedLines)
    .map((line) => Array.from(line.trimEnd()).length)
    .sort((a, b) => a - b);
  return lengths.length < FEWEST_LINES ? undefined : lengths[Math.floor((lengths.length - 1) * 0.9)];
}

export const fitsLimit = (width: number | undefined, limit: number): boolean =>
  width !== undefined && width >= limit - UNDER && width <= limit + OVER;
