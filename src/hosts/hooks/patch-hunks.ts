import { lineEndOf } from '../../system/text.ts';
import { unpredictable, withLf } from './replace.ts';

interface Hunk {
  /** The line after `@@`, which the hunk comes somewhere below. */
  anchor?: string;
  from: string[];
  to: string[];
  atEnd?: boolean;
}

function hunksOf(body: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of body) {
    if (line.startsWith('@@')) {
      hunks.push({ anchor: line.slice(3) || undefined, from: [], to: [] });
      continue;
    }
    if (hunks.length === 0 && line.trim() === '') continue;
    if (hunks.length === 0) hunks.push({ from: [], to: [] });
    const hunk = hunks.at(-1);
    if (hunk && line.trim() === '*** End of File') hunk.atEnd = true;
    if (line.startsWith('***')) continue;
    if (!line.startsWith('+')) hunk?.from.push(line.slice(1));
    if (!line.startsWith('-')) hunk?.to.push(line.slice(1));
  }
  return hunks;
}

const inAscii = (line: string): string =>
  line
    .trim()
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u00A0\u2002-\u200A\u202F\u205F\u3000]/g, ' ');

/** The hosts try these in turn, each over the whole rest of the file. */
const LENIENCIES: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  inAscii,
];

function find(lines: readonly string[], wanted: readonly string[], start: number, atEnd = false): number | undefined {
  const last = lines.length - wanted.length;
  for (const plain of LENIENCIES) {
    const pattern = wanted.map(plain);
    for (let at = atEnd ? Math.max(last, 0) : start; at <= last; at++) {
      if (pattern.every((line, index) => plain(lines[at + index] ?? '') === line)) return at;
    }
  }
  return undefined;
}

interface Splice {
  at: number;
  count: number;
  to: string[];
}

function locate(lines: readonly string[], { from, to, atEnd }: Hunk, start: number): Splice {
  const at = find(lines, from, start, atEnd);
  if (at !== undefined) return { at, count: from.length, to };
  if (from.at(-1) !== '') throw unpredictable('the lines that the patch replaces are not in the file');
  // A last, empty line stands for the file's final line end.
  return locate(lines, { from: from.slice(0, -1), to: to.at(-1) === '' ? to.slice(0, -1) : to, atEnd }, start);
}

/** The text after the hunks of one `*** Update File` section. It always ends with a line end. */
export function applyHunks(text: string, body: readonly string[]): string {
  let lines = withLf(text).split('\n');
  if (lines.at(-1) === '') lines.pop();
  const splices: Splice[] = [];
  let start = 0;
  for (const hunk of hunksOf(body)) {
    const anchor = hunk.anchor === undefined ? start - 1 : find(lines, [hunk.anchor], start);
    if (anchor === undefined) throw unpredictable('the line after @@ is not in the file');
    start = anchor + 1;
    const splice = hunk.from.length === 0 ? { at: lines.length, count: 0, to: hunk.to } : locate(lines, hunk, start);
    if (hunk.from.length > 0) start = splice.at + splice.count;
    splices.push(splice);
  }
  for (const { at, count, to } of splices.toSorted((a, b) => a.at - b.at).toReversed()) {
    lines = lines.slice(0, at).concat(to, lines.slice(at + count));
  }
  const lineEnd = lineEndOf(text);
  return lines.map((line) => line + lineEnd).join('');
}
