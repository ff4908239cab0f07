import erfc from '@stdlib/math-base-special-erfc';
import { sum } from '../../system/values.ts';
import { exactStratified, type Stratum } from './exact-tests.ts';

/** A figure is null where the counts leave it undefined. */
export interface StratifiedTest {
  statistic: number | null;
  p: number | null;
  /** With the continuity correction. */
  correctedStatistic: number | null;
  correctedP: number | null;
  oddsRatio: number | null;
  /** Needs no large counts, so it is the one to quote for a small trial. */
  exactP: number;
}

function termsOf([a, b]: Stratum) {
  const [runs, events] = [a.runs + b.runs, a.events + b.events];
  return {
    deviation: a.events - (a.runs * events) / runs,
    variance: (a.runs * b.runs * events * (runs - events)) / (runs ** 2 * (runs - 1)),
    forA: (a.events * (b.runs - b.events)) / runs,
    forB: (b.events * (a.runs - a.events)) / runs,
  };
}

const chiSquareTail = (statistic: number | null): number | null =>
  statistic === null ? null : erfc(Math.sqrt(statistic / 2));

/** The Cochran-Mantel-Haenszel test. A stratum with an empty group says nothing, and is dropped. */
export function stratifiedTest(all: readonly Stratum[]): StratifiedTest {
  const strata = all.filter(([a, b]) => a.runs > 0 && b.runs > 0);
  const terms = strata.map(termsOf);
  const total = (name: keyof (typeof terms)[number]) => sum(terms.map((term) => term[name]));
  const [deviation, variance] = [Math.abs(total('deviation')), total('variance')];
  const statistic = variance > 0 ? deviation ** 2 / variance : null;
  const correctedStatistic = variance > 0 && deviation >= 0.5 ? (deviation - 0.5) ** 2 / variance : null;
  const oddsRatio = total('forA') / total('forB');
  return {
    statistic,
    p: chiSquareTail(statistic),
    correctedStatistic,
    correctedP: chiSquareTail(correctedStatistic),
    oddsRatio: Number.isNaN(oddsRatio) ? null : oddsRatio,
    exactP: exactStratified(strata),
  };
}
