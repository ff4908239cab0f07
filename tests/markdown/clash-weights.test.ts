import { expect, test } from 'vitest';
import { addSlopes, fit, mapSigns } from '../../scripts/clash-weights/fit.mjs';
import { randomFrom } from '../../scripts/clash-weights/random.mjs';
import { addTo, dot, evaluate, SUM_SCALE, zeros } from '../../src/markdown/compare/likely/network.ts';

const network = { addTo, dot, evaluate, SUM_SCALE, zeros };

test('the slope of each weight is how the score moves when it does', () => {
  const [random, width, all] = [randomFrom(7), 4, []];
  const row = () => {
    const values = Array.from({ length: width }, () => random() - 0.3);
    all.push(Object.assign(values, { slope: network.zeros(width) }));
    return values;
  };
  const rows = (length) => Array.from({ length }, row);
  const layers = { own: rows(2 * width), other: rows(2 * width), output: row() };
  const shared = row();
  const sides = [3, 2].map((words) => ({
    words: Array.from({ length: words }, () => [shared, ...rows(2)]),
    whole: rows(2),
  }));
  const pass = network.evaluate(layers, sides);
  addSlopes(network, layers, sides, pass, 1);
  for (const weights of all)
    for (const at of weights.keys()) {
      weights[at] += 1e-6;
      expect(weights.slope[at]).toBeCloseTo((network.evaluate(layers, sides).score - pass.score) / 1e-6, 4);
      weights[at] -= 1e-6;
    }
});

const sidesOf = (...forces) => forces.map((force) => ({ words: [[force, `${force} again`]], whole: ['base'] }));
const examplesOf = (forces, more) =>
  Array.from({ length: 400 }, (_, at) => {
    const [a, b] = [forces[at % 2], forces[(at >> 1) % 2]];
    return { clashes: a !== b, weight: 1, candidates: [sidesOf(a, b)], ...more };
  });

test('a fit learns what neither rule shows alone, and keeps no sign from a real repository', () => {
  const { layers, signs } = fit(network, [
    ...examplesOf(['ban', 'demand']),
    ...examplesOf(['their', 'words'], { isReal: true, clashes: false }).slice(0, 50),
  ]);
  const clashes = (...forces) => {
    const sides = mapSigns(sidesOf(...forces), (names) => names.map((name) => signs.get(name)));
    return network.evaluate(layers, sides).score > 0;
  };
  expect([clashes('ban', 'demand'), clashes('ban', 'ban'), clashes('demand', 'demand')]).toEqual([true, false, false]);
  expect([...signs.keys()]).toEqual(['ban', 'ban again', 'base', 'demand', 'demand again']);
});
