import { splitLines } from '../../system/text.ts';

export const linesOf = (text: string): string[] => splitLines(text).map((line) => line.trimEnd());

/** The line at which `rule` stands in `text` now. */
export function lineOfRule(text: string, rule: string): number | undefined {
  const [lines, wanted] = [linesOf(text), linesOf(rule)];
  return lines.findIndex((_, start) => wanted.every((line, offset) => lines[start + offset] === line)) + 1 || undefined;
}

export function withoutRule(text: string, rule: string): string {
  const line = lineOfRule(text, rule);
  return line === undefined
    ? text
    : splitLines(text)
        .toSpliced(line - 1, linesOf(rule).length)
        .join('\n');
}
