import erfcinv from '@stdlib/math-base-special-erfcinv';
import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import type { Count, Interval } from './proportion.ts';

/** Clopper-Pearson bounds at 95%. With `sides` 1, each bound holds at 95% by itself. */
export function clopperPearson({ events, runs }: Count, sides: 1 | 2 = 2): Interval {
  const tail = 0.05 / sides;
  return {
    low: events === 0 ? 0 : betaQuantile(tail, events, runs - events + 1),
    high: events === runs ? 1 : betaQuantile(1 - tail, events + 1, runs - events),
  };
}

export interface RunsNeeded {
  exactOneSided: number;
  exactTwoSided: number;
  wilsonTwoSided: number;
}

/** The fewest runs, all of them passing, whose lower bound reaches `rate`. */
export function runsNeeded(rate: number, confidence = 0.95): RunsNeeded {
  const risk = 1 - confidence;
  const exact = (tail: number) => Math.ceil(Math.log(tail) / Math.log(rate));
  const zSquared = 2 * erfcinv(risk) ** 2;
  return {
    exactOneSided: exact(risk),
    exactTwoSided: exact(risk / 2),
    wilsonTwoSided: Math.ceil((zSquared * rate) / (1 - rate)),
  };
}
