import { expect, test } from 'vitest';
import { clopperPearson, runsNeeded } from '../../src/measure/statistics/exact-bounds.ts';
import { fisher } from '../../src/measure/statistics/exact-tests.ts';
import { holm } from '../../src/measure/statistics/holm.ts';
import { stratifiedTest } from '../../src/measure/statistics/mantel-haenszel.ts';
import { difference, wilson } from '../../src/measure/statistics/proportion.ts';
import reference from '../cases/statistics.json' with { type: 'json' };

const { boundsAbsolute, pRelative } = reference.tolerance;
const count = (events, runs) => ({ events, runs });

function expectBounds(got, want) {
  for (const [name, value] of Object.entries(want))
    expect(Math.abs(got[name] - value), name).toBeLessThan(boundsAbsolute);
}

function expectFigure(got, want, name = 'p') {
  if (want === null || want === 'Infinity') expect(got, name).toBe(want && Infinity);
  else expect(Math.abs((got ?? Number.NaN) - want), name).toBeLessThanOrEqual(want * pRelative + 1e-300);
}

test.each(reference.wilson.cases)('Wilson bounds of $k in $n', ({ k, n, ...bounds }) => {
  expectBounds(wilson(count(k, n)), bounds);
});

test.each(reference.clopperPearson.cases)(
  'Clopper-Pearson bounds of $k in $n',
  ({ k, n, low, high, oneSidedLow, oneSidedHigh }) => {
    expectBounds(clopperPearson(count(k, n)), { low, high });
    expectBounds(clopperPearson(count(k, n), 1), { low: oneSidedLow, high: oneSidedHigh });
  },
);

test.each(Object.values(reference.fisher).filter(Array.isArray).flat())('Fisher: $name', ({ k1, n1, k2, n2, p }) => {
  expectFigure(fisher(count(k1, n1), count(k2, n2)), p);
});

test.each(reference.newcombe.cases)('difference: $name', ({ name: _, k1, n1, k2, n2, ...want }) => {
  expectBounds(difference(count(k1, n1), count(k2, n2)), want);
});

test.each(reference.cmh.cases)('stratified: $name', ({ name: _, strata, ...want }) => {
  const got = stratifiedTest(strata.map(([k1, n1, k2, n2]) => [count(k1, n1), count(k2, n2)]));
  for (const [name, value] of Object.entries(want)) expectFigure(got[name], value, name);
});

test.each(reference.holm.cases)('Holm: $name', ({ p, adjusted }) => {
  const got = holm(p);
  expect(got).toHaveLength(adjusted.length);
  adjusted.forEach((want, index) => expectFigure(got[index], want));
});

test.each(reference.runsNeeded.cases)('runs needed for $rate at $confidence', ({ rate, confidence, ...want }) => {
  expect(runsNeeded(rate, confidence)).toEqual(want);
});
