import type { Rule } from '../../../model/rule.ts';
import { memoize, once } from '../../../system/values.ts';
import { rowsOf } from '../../vocabulary/table.ts';
import { evaluate, type Layers, type Row } from './network.ts';
import { type Side, sideOf } from './signs.ts';
import { LAYERS, SIGNS } from './weights.ts';

/** A row is written as its step, then each entry as a whole number of steps, a byte each, in Base64. */
function rowFrom(written: string): Row {
  const [step, entries = ''] = written.split(' ');
  return Array.from(new Int8Array(Buffer.from(entries, 'base64')), (entry) => entry * Number(step));
}

const layers = once((): Layers => {
  const [output = [], ...rows] = rowsOf(LAYERS).map(rowFrom);
  return { output, own: rows.slice(0, rows.length / 2), other: rows.slice(rows.length / 2) };
});

const writtenSigns = once(() => {
  const bySign = new Map<string, string>();
  for (const line of SIGNS.split('\n')) {
    const end = line.indexOf(' = ');
    if (end > 0) bySign.set(line.slice(0, end), line.slice(end + 3));
  }
  return bySign;
});

const rowOf = memoize((sign: string): Row | undefined => {
  const written = writtenSigns().get(sign);
  return written === undefined ? undefined : rowFrom(written);
});

const rowsFor = (signs: readonly string[]): Row[] => signs.map(rowOf).filter((row) => row !== undefined);

const weighed = ({ words, whole }: Side<string>): Side<Row> => ({ words: words.map(rowsFor), whole: rowsFor(whole) });

/** The log-odds that two rules clash, among pairs of which half do. */
export const scoreOf = (a: Rule, b: Rule): number =>
  evaluate(layers(), [weighed(sideOf(a, b)), weighed(sideOf(b, a))]).score;
