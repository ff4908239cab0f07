import { RuleholdError } from './errors.ts';
import { type FileSystem, isFailure, type ReadFailure } from './file-system.ts';
import { withCommas } from './words.ts';

export type Encoding = 'utf8' | 'utf8-bom' | 'utf16le' | 'utf16be';

export function encodingOf(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 'utf8-bom' : 'utf8';
}

/** Text as its author meant it, without the BOM. A host may read the same bytes differently. */
export function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf8' || encoding === 'utf8-bom') return bytes.toString('utf8', encoding === 'utf8' ? 0 : 3);
  const units = Buffer.from(bytes.subarray(2, bytes.length - (bytes.length % 2)));
  return (encoding === 'utf16be' ? units.swap16() : units).toString('utf16le');
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf8') return Buffer.from(text);
  if (encoding === 'utf8-bom') return Buffer.from(`\uFEFF${text}`);
  const units = Buffer.from(`\uFEFF${text}`, 'utf16le');
  return encoding === 'utf16be' ? units.swap16() : units;
}

/** Undefined if the file does not exist. Any other failure is an error that names the cause. */
export function readText(fs: FileSystem, file: string): string | undefined {
  const bytes = fs.read(file);
  if (!isFailure(bytes)) return decodeText(bytes);
  if (bytes.problem === 'missing') return undefined;
  throw new RuleholdError(`It ${bytes.why}.`, { file, remedy: 'Put a readable text file there.' });
}

/** Undefined if the file cannot be read, for whatever reason. */
export function peekText(fs: FileSystem, file: string): string | undefined {
  const bytes = fs.read(file);
  return isFailure(bytes) ? undefined : decodeText(bytes);
}

export const splitLines = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** Each line with its own line end, so that joining them gives `text` back. */
export const linesWithEnds = (text: string): string[] => (text === '' ? [] : text.split(/(?<=\n|\r(?!\n))/));

export const isBlank = (line: string | undefined): boolean => (line ?? '').trim() === '';

/** Whether `mark` matches more than `most` times, found without keeping the matches. */
export function occursOver(text: string, mark: RegExp, most: number): boolean {
  if (text.length <= most) return false;
  const search = new RegExp(mark, 'g');
  let count = 0;
  while (count <= most && search.test(text)) count++;
  return count > most;
}

// Each line becomes an object, so short lines cost far more memory than a file's size suggests.
const MOST_LINES = 250_000;

export function tooManyLines(text: string): ReadFailure | undefined {
  if (!occursOver(text, /\r\n?|\n/, MOST_LINES)) return undefined;
  return { problem: 'too-large', why: `is over ${withCommas(MOST_LINES)} lines, the most that rulehold reads` };
}

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** The line, counted from 1, that holds the character at `offset`. */
export const lineAt = (text: string, offset: number): number => splitLines(text.slice(0, offset)).length;

/** As `lineAt`, for many offsets into one text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\r\n|\r|\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
