// Fits the network of src/markdown/compare/likely/network.ts by gradient descent (AdamW). That module is `network`.
import { randomFrom } from './random.mjs';

const WIDTH = 48;
const ROUNDS = 10;
const BATCH = 64;
const RATE = 0.005;
const DECAY = 0.2;
/** The share of signs hidden in each step, so that no verdict rests on one of them. */
const DROPOUT = 0.2;
/** A sign seen in fewer examples would only tell those apart. */
const FEWEST_USES = 12;

/** Adds to the `slope` of each row how the score moves with it, times `factor`. */
export function addSlopes({ addTo, dot, zeros, SUM_SCALE }, layers, sides, { words, summaries, views }, factor) {
  const { own, other, output } = layers;
  const bySummary = summaries.map(({ length }) => zeros(length));
  for (const [side, view] of views.entries()) {
    addTo(output.slope, view, factor);
    const byView = view.map((value, at) => (value > 0 ? factor * output[at] : 0));
    for (const row of sides[side].whole) addTo(row.slope, byView);
    const through = (rows, from) =>
      rows.forEach((row, at) => {
        addTo(row.slope, byView, summaries[from][at]);
        bySummary[from][at] += dot(row, byView);
      });
    through(own, side);
    through(other, 1 - side);
  }
  for (const [side, vectors] of words.entries()) {
    const [summary, slopes] = [summaries[side], bySummary[side]];
    const slopeOf = (value, at) => (value === summary[at] ? slopes[at] : 0) + slopes[output.length + at] * SUM_SCALE;
    for (const [word, vector] of vectors.entries()) {
      const byWord = vector.map((value, at) => (value > 0 ? slopeOf(value, at) : 0));
      for (const row of sides[side].words[word]) addTo(row.slope, byWord);
    }
  }
}

function descend(rows, rate, step) {
  const [first, second] = [1 - 0.9 ** step, 1 - 0.999 ** step];
  for (const row of rows) {
    const { slope, mean, square } = row;
    for (let at = 0; at < row.length; at++) {
      mean[at] = 0.9 * mean[at] + 0.1 * slope[at];
      square[at] = 0.999 * square[at] + 0.001 * slope[at] ** 2;
      row[at] -= rate * (mean[at] / first / (Math.sqrt(square[at] / second) + 1e-8) + DECAY * row[at]);
      slope[at] = 0;
    }
  }
}

export const mapSigns = (sides, map) => sides.map(({ words, whole }) => ({ words: words.map(map), whole: map(whole) }));

/** Other people's text adds no sign, so none of it is shipped. */
function commonSigns(examples) {
  const uses = new Map();
  for (const { candidates } of examples.filter(({ isReal }) => !isReal))
    for (const sign of new Set(candidates.flat().flatMap(({ words, whole }) => [...words.flat(), ...whole])))
      uses.set(sign, (uses.get(sign) ?? 0) + 1);
  return [...uses.keys()].filter((sign) => uses.get(sign) >= FEWEST_USES).sort((a, b) => (a < b ? -1 : 1));
}

/** An example scores what the best of its pairs of rules does, so that one takes the correction. */
function learn(network, layers, { clashes, weight, candidates }, random) {
  const passes = candidates.map((all) => {
    const sides = mapSigns(all, (rows) => rows.filter(() => random() >= DROPOUT));
    return { sides, pass: network.evaluate(layers, sides) };
  });
  const { sides, pass } = passes.reduce((best, one) => (one.pass.score > best.pass.score ? one : best));
  const error = 1 / (1 + Math.exp(-pass.score)) - Number(clashes);
  addSlopes(network, layers, sides, pass, (weight * error) / BATCH);
}

export function fit(network, examples) {
  const random = randomFrom(1);
  const blank = () => network.zeros(WIDTH);
  const newRow = (size) => {
    const row = blank().map(() => size * (2 * random() - 1));
    return Object.assign(row, { slope: blank(), mean: blank(), square: blank() });
  };
  const matrix = () => Array.from({ length: 2 * WIDTH }, () => newRow(0.12));
  const layers = { own: matrix(), other: matrix(), output: newRow(0.18) };
  const signs = new Map(commonSigns(examples).map((sign) => [sign, newRow(0.1)]));
  const rows = [...signs.values(), ...layers.own, ...layers.other, layers.output];
  const rowsFor = (names) => names.map((name) => signs.get(name)).filter(Boolean);
  const known = examples.map((one) => ({ ...one, candidates: one.candidates.map((all) => mapSigns(all, rowsFor)) }));
  const steps = ROUNDS * Math.ceil(known.length / BATCH);
  for (let step = 0; step < steps;) {
    const shuffled = known.map((example) => [random(), example]).sort(([a], [b]) => a - b);
    for (let from = 0; from < shuffled.length; from += BATCH) {
      for (const [, example] of shuffled.slice(from, from + BATCH)) learn(network, layers, example, random);
      step++;
      descend(rows, RATE * Math.min((10 * step) / steps, 1 - step / steps), step);
    }
  }
  // In use no sign is hidden, so each counts for less.
  for (const row of signs.values()) network.addTo(row, row, -DROPOUT);
  return { layers, signs };
}
