// A small neural network over the signs of two rules. Every parameter is a row of the same width.
import type { Side } from './signs.ts';

export type Row = number[];

/** The rows that belong to no sign. */
export interface Layers {
  /** What each entry of a rule's summary adds to its own view of the pair, and to the other rule's. */
  own: Row[];
  other: Row[];
  /** What each entry of a view adds to the log-odds. */
  output: Row;
}

/** Brings the sum over a rule's words to about the size of their maximum. */
export const SUM_SCALE = 1 / 6;

/** Typed arrays of this size take longer to make than to use. Negative zero makes V8 store doubles from the start. */
export const zeros = (length: number): Row => Array<number>(length).fill(-0);

export function addTo(target: Row, row: Row, factor = 1): void {
  if (factor !== 0) for (let at = 0; at < row.length; at++) target[at] = (target[at] ?? 0) + factor * (row[at] ?? 0);
}

export function dot(a: Row, b: Row): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] ?? 0) * (b[at] ?? 0);
  return total;
}

function sumOf(rows: readonly Row[], width: number): Row {
  const total = zeros(width);
  for (const row of rows) addTo(total, row);
  return total;
}

/** For each entry, its greatest value in any word, and then for each its sum. Values below zero do not count. */
function summaryOf(words: readonly Row[], width: number): Row {
  const summary = zeros(2 * width);
  for (const word of words)
    for (let at = 0; at < width; at++) {
      const value = word[at] ?? 0;
      if (value <= 0) continue;
      if (value > (summary[at] ?? 0)) summary[at] = value;
      summary[width + at] = (summary[width + at] ?? 0) + value * SUM_SCALE;
    }
  return summary;
}

/** The log-odds of a clash, the same in either order, with the values on the way there that a fit needs. */
export function evaluate({ own, other, output }: Layers, sides: readonly Side<Row>[]) {
  const width = output.length;
  const words = sides.map((side) => side.words.map((rows) => sumOf(rows, width)));
  const summaries = words.map((vectors) => summaryOf(vectors, width));
  const views = sides.map(({ whole }, side) => {
    const view = sumOf(whole, width);
    own.forEach((row, at) => addTo(view, row, summaries[side]?.[at]));
    other.forEach((row, at) => addTo(view, row, summaries[1 - side]?.[at]));
    return view.map((value) => Math.max(value, 0));
  });
  return { score: dot(output, sumOf(views, width)), words, summaries, views };
}
