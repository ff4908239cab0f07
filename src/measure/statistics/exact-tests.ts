import logFactorial from '@stdlib/math-base-special-factorialln';
import { sum } from '../../system/values.ts';
import type { Count } from './proportion.ts';

/** Two groups under like conditions, such as two arms on one fixture. */
export type Stratum = readonly [Count, Count];

// Outcomes that are equally likely on paper differ in their last digits.
const TIE_SLACK = 1 + 1e-7;

const logChoose = (n: number, k: number): number => logFactorial(n) - logFactorial(k) - logFactorial(n - k);

/** The chance of each number of events in the first group, from 0 up, when the margins are fixed. */
function hypergeometric([a, b]: Stratum): number[] {
  const events = a.events + b.events;
  const logTables = logChoose(a.runs + b.runs, events);
  return Array.from({ length: Math.min(events, a.runs) + 1 }, (_, inA) =>
    events - inA > b.runs ? 0 : Math.exp(logChoose(a.runs, inA) + logChoose(b.runs, events - inA) - logTables),
  );
}

function convolve(first: readonly number[], second: readonly number[]): number[] {
  const total = Array.from({ length: first.length + second.length - 1 }, () => 0);
  for (const [i, p] of first.entries()) {
    if (p > 0) for (const [j, q] of second.entries()) total[i + j] = (total[i + j] ?? 0) + p * q;
  }
  return total;
}

/** The exact two-sided p within strata: the chance of any total no likelier than the one seen. */
export function exactStratified(strata: readonly Stratum[]): number {
  const chances = strata.map(hypergeometric).reduce(convolve, [1]);
  const seen = chances[sum(strata.map(([a]) => a.events))] ?? 0;
  return sum(chances.filter((chance) => chance <= seen * TIE_SLACK)) / sum(chances);
}

/** Fisher's exact test, two-sided. */
export const fisher = (a: Count, b: Count): number => exactStratified([[a, b]]);

/** The least p that groups of these sizes can give: every run of one against no run of the other. */
export const leastFisher = (a: Count, b: Count): number => fisher({ ...a, events: a.runs }, { ...b, events: 0 });
