import { memoize, once } from '../../../system/values.ts';
import { stemOf } from '../../stems.ts';
import { EMBODIMENTS } from '../../vocabulary/embodiments.ts';
import { BROAD_FACETS, FACETS, SITUATIONS } from '../../vocabulary/facets.ts';
import { OPPOSITES } from '../../vocabulary/opposites.ts';
import { RELATIVES } from '../../vocabulary/relatives.ts';
import { entriesOf, rowsOf } from '../../vocabulary/table.ts';
import { termsIn } from '../scope.ts';

function rowsByTerm(rows: readonly (readonly [name: string, list: string])[]): Map<string, string[]> {
  const byTerm = new Map<string, string[]>();
  for (const [name, list] of rows)
    for (const term of entriesOf(list).flatMap(termsIn)) byTerm.set(term, [...(byTerm.get(term) ?? []), name]);
  return byTerm;
}

const kinships = once(() => rowsByTerm([RELATIVES, EMBODIMENTS].flatMap(rowsOf).map((row, at) => [`kin ${at}`, row])));

const sides = once(() =>
  rowsByTerm(rowsOf(OPPOSITES).flatMap((row, at) => row.split(' | ').map((side, which) => [`${at} ${which}`, side]))),
);

/** What a term may have in common with another: itself, the words of a compound or a path, and their relatives. */
export const keysOf = memoize((term: string): string[] => {
  const words = term.split(/[^\p{L}\d]+/u).filter((word) => word.length > 2 && word !== term);
  const spellings = [term, ...words.map(stemOf)];
  return [...new Set([...spellings, ...spellings.flatMap((word) => kinships().get(word) ?? [])])];
});

export const areAkin = (a: string, b: string): boolean => keysOf(a).some((key) => keysOf(b).includes(key));

/** The pairs of opposites that a term belongs to, each as a row and a side. */
const sidesOf = memoize((term: string) => (sides().get(term) ?? []).map((name) => name.split(' ')));

export const contrastsOf = (term: string): string[] => sidesOf(term).map(([row]) => `contrast ${row}`);

export const areOpposite = (a: string, b: string): boolean =>
  sidesOf(a).some(([row, side]) => sidesOf(b).some((other) => other[0] === row && other[1] !== side));

const places = once(() => rowsByTerm([BROAD_FACETS, FACETS, SITUATIONS].flatMap(rowsOf).map((row) => [row, row])));

/** Two languages, two platforms, two stages: a rule for one may say nothing of the other. */
export const areElsewhere = (a: string, b: string): boolean =>
  places()
    .get(a)
    ?.some((row) => places().get(b)?.includes(row)) ?? false;
