import { eastAsianWidth } from 'get-east-asian-width';
import picocolors from 'picocolors';
import type { Place } from '../model/place.ts';
import { sum } from '../system/values.ts';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** What a terminal report needs to know. */
export interface Style {
  colors: Colors;
  width: number;
  /** A path as the user would write it, made printable. */
  path: (file: string) => string;
}

export const showPlace = (style: Style, { file, line }: Place): string => `${style.path(file)}:${line}`;

// Control characters, and the direction overrides that can make text read differently from what it is.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;
const COLOR_CODE = new RegExp(`${String.fromCharCode(27)}\\[\\d+m`, 'g');

/** Makes a user's text safe for a terminal. Everything that came from a file or a process goes through here. */
export const printable = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

export const printableLine = (text: string): string => printable(text).replace(/\s*[\n\t]\s*/g, ' ');

const cellsOf = (character: string): number =>
  /\p{Mark}|\p{Cf}/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);

/** The terminal cells that text takes, colour codes aside. */
export function widthOf(text: string): number {
  const plain = text.replace(COLOR_CODE, '');
  return /^[ -~]*$/.test(plain) ? plain.length : sum(Array.from(plain, cellsOf));
}

function leadingCells(characters: string[], width: number): string[] {
  let used = 0;
  const end = characters.findIndex((character) => (used += cellsOf(character)) > width);
  return end === -1 ? characters : characters.slice(0, Math.max(end, 1));
}

/** Cuts uncoloured text to `width` cells. A path keeps its end, prose its start. */
export function clip(text: string, width: number, keep: 'start' | 'end' = 'start'): string {
  if (widthOf(text) <= width) return text;
  if (keep === 'start') return `${leadingCells(Array.from(text), width - 1).join('')}…`;
  return `…${leadingCells(Array.from(text).reverse(), width - 1)
    .reverse()
    .join('')}`;
}

/** Scripts without spaces may break anywhere. A long path or command stays whole, so that it can be copied. */
function breakWord(word: string, width: number): string[] {
  if (widthOf(word) <= width || !/[\u2E80-\uD7FF]/.test(word) || word.search(COLOR_CODE) !== -1) return [word];
  const pieces: string[] = [];
  for (const rest = Array.from(word); rest.length > 0;) {
    pieces.push(rest.splice(0, leadingCells(rest.slice(0, width), width).length).join(''));
  }
  return pieces;
}

/** Wraps a paragraph at spaces. Later lines start with `hanging`. */
export function wrap(text: string, width: number, indent = '', hanging = indent): string[] {
  const lines: string[] = [];
  let line = indent;
  let isEmpty = true;
  for (const word of text.split(/\s+/).flatMap((piece) => breakWord(piece, width - widthOf(hanging)))) {
    if (!isEmpty && widthOf(line) + 1 + widthOf(word) > width) {
      lines.push(line);
      line = hanging + word;
    } else {
      line += isEmpty ? word : ` ${word}`;
    }
    isEmpty &&= word === '';
  }
  return [...lines, line.trimEnd()];
}

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Aligns rows of cells in columns, two spaces apart. `right` lists the columns that hold numbers. */
export function table(rows: readonly string[][], { indent = '', right = [] as number[] } = {}): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))));
  const align = (cell: string, column: number) => {
    const width = widths[column] ?? 0;
    return right.includes(column) ? ' '.repeat(width - widthOf(cell)) + cell : padded(cell, width);
  };
  return rows.map((row) => (indent + row.map(align).join('  ')).trimEnd());
}
