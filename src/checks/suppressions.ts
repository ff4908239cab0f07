import type { Finding } from '../model/finding.ts';
import type { FileLines } from './file-lines.ts';

export interface Suppression {
  checks: string[];
  reason: string;
  /** A comment on a line of its own covers the next line; one after text covers its own. */
  standsAlone: boolean;
}

const COMMENT = /(?:<!--|#|\/\/) ?rulehold-ignore\b([^:>]*)(?::(.*))?/;

export const maySuppress = (text: string): boolean => text.includes('rulehold-ignore');

export function parseSuppression(line: string): Suppression | undefined {
  const match = maySuppress(line) ? COMMENT.exec(line) : null;
  if (!match) return undefined;
  const before = line.slice(0, match.index);
  const isInCodeSpan = before.split('`').length % 2 === 0;
  if (isInCodeSpan) return undefined;
  const [, ids = '', reason = ''] = match;
  return {
    checks: ids.match(/[a-z][\w-]*\w/gi) ?? [],
    reason: (reason.split('-->')[0] ?? '').trim(),
    standsAlone: before.trim() === '',
  };
}

function suppressionsAround(lines: readonly string[], line: number, endLine: number): Suppression[] {
  const own = lines.slice(line - 1, endLine).flatMap((text) => parseSuppression(text) ?? []);
  const above: Suppression[] = [];
  for (let index = line - 2; index >= 0; index--) {
    const text = lines[index] ?? '';
    const suppression = parseSuppression(text);
    if (suppression?.standsAlone) above.push(suppression);
    // Formatters put a blank line between a comment and the block that follows it.
    else if (text.trim() !== '') break;
  }
  return [...own, ...above];
}

/** True if a comment at one of the finding's places names its check and gives a reason. */
export function isSuppressed({ check, locations }: Finding, linesOf: FileLines): boolean {
  return locations.some(({ file, line, endLine = line }) =>
    suppressionsAround(linesOf(file), line, endLine).some(
      ({ checks, reason }) => reason !== '' && checks.includes(check),
    ),
  );
}
