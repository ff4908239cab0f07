import { RuleholdError } from '../../system/errors.ts';
import { lineEndOf } from '../../system/text.ts';

export interface Replacement {
  from: string;
  to: string;
  all: boolean;
}

export const unpredictable = (why: string): RuleholdError =>
  new RuleholdError(`The result of the edit cannot be worked out: ${why}.`, {
    remedy: 'Read the file again, and quote its text exactly.',
  });

export const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

export const withLineEnd = (text: string, lineEnd: string): string => withLf(text).replaceAll('\n', lineEnd);

/** Where `part` starts in `text`, without overlaps. */
export function offsetsOf(text: string, part: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(part); part !== '' && at !== -1; at = text.indexOf(part, at + part.length))
    offsets.push(at);
  return offsets;
}

export function requireMatches(count: number, all: boolean): void {
  if (count === 0) throw unpredictable('the text to replace is not in the file');
  if (count > 1 && !all) throw unpredictable('the text to replace is in the file more than once');
}

/** Rewrites a run of lines that equals the old text apart from the space around each line. */
export type LooseMatch = (matched: string[], to: string) => string;

function replaceLoosely(text: string, { from, to, all }: Replacement, rewrite: LooseMatch): string {
  const lines = text.split('\n');
  const trimmed = lines.map((line) => line.trim());
  const wanted = from
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.trim());
  const result: string[] = [];
  let count = 0;
  for (let at = 0; at < lines.length; at++) {
    if (wanted.every((line, index) => trimmed[at + index] === line)) {
      result.push(rewrite(lines.slice(at, at + wanted.length), to));
      at += wanted.length - 1;
      count++;
    } else {
      result.push(lines[at] ?? '');
    }
  }
  requireMatches(count, all);
  return result.join('\n');
}

/** A literal replacement that keeps the file's kind of line end. An empty `from` creates the file. */
export function replaceText(before: string | undefined, replacement: Replacement, loosely?: LooseMatch): string {
  if (replacement.from === '') return replacement.to;
  if (before === undefined) throw unpredictable('the file does not exist');
  const [text, from, to] = [withLf(before), withLf(replacement.from), withLf(replacement.to)];
  const pieces = text.split(from);
  const { all } = replacement;
  if (pieces.length === 1 && loosely) {
    return withLineEnd(replaceLoosely(text, { from, to, all }, loosely), lineEndOf(before));
  }
  requireMatches(pieces.length - 1, all);
  return withLineEnd(pieces.join(to), lineEndOf(before));
}
