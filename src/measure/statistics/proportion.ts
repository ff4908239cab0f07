/** How often something happened. */
export interface Count {
  events: number;
  runs: number;
}

export interface Interval {
  low: number;
  high: number;
}

/** The normal quantile for a two-sided 95% interval. */
const Z_95 = 1.959963984540054;

/** The 95% Wilson score interval, without continuity correction. With no runs it spans everything. */
export function wilson({ events, runs }: Count): Interval {
  if (runs === 0) return { low: 0, high: 1 };
  const squared = Z_95 ** 2;
  const centre = (events + squared / 2) / (runs + squared);
  const reach = (Z_95 * Math.sqrt((events * (runs - events)) / runs + squared / 4)) / (runs + squared);
  return { low: events === 0 ? 0 : centre - reach, high: events === runs ? 1 : centre + reach };
}

/** The rate of `a` less that of `b`, with Newcombe's 95% hybrid score interval. Both need at least one run. */
export function difference(a: Count, b: Count): Interval & { difference: number } {
  const [rateA, rateB] = [a.events / a.runs, b.events / b.runs];
  const [boundsA, boundsB] = [wilson(a), wilson(b)];
  const gap = rateA - rateB;
  return {
    difference: gap,
    low: gap - Math.hypot(rateA - boundsA.low, boundsB.high - rateB),
    high: gap + Math.hypot(boundsA.high - rateA, rateB - boundsB.low),
  };
}
