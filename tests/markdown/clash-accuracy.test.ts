import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findClashes } from '../../src/markdown/clashes.ts';
import { rulesInText } from '../../src/markdown/rules.ts';

const clashesIn = ({ a, b }) =>
  findClashes([[...rulesInText('/a.md', 'user', a), ...rulesInText('/b.md', 'project', b)]]);

const casesIn = (url) =>
  fs
    .readFileSync(url, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const cases = (name) => casesIn(new URL(`../cases/${name}.jsonl`, import.meta.url));

test.each([
  ['pairs', 0.97, 0.78],
  ['more-pairs', 0.97, 0.85],
  // Nothing was tuned on these, so they are the manual's figure for unseen rules.
  ['held-out-pairs', 0.95, 0.6],
])('precision and recall on %s.jsonl', (name, precision, recall) => {
  const pairs = cases(name);
  const flagged = pairs.filter((pair) => clashesIn(pair).length > 0);
  const conflicts = (some) => some.filter(({ label }) => label === 'conflict').length;
  expect(conflicts(flagged) / flagged.length).toBeGreaterThanOrEqual(precision);
  expect(conflicts(flagged) / conflicts(pairs)).toBeGreaterThanOrEqual(recall);
});

test('precision and recall in whole files, where few pairs clash', () => {
  const stacks = cases('held-out-stacks');
  const covers = ({ line, endLine }, wanted) => line <= wanted && wanted <= endLine;
  const verdicts = stacks.flatMap((stack) =>
    clashesIn(stack).map(({ a, b }) => {
      const [personal, shared] = a.layer === 'user' ? [a, b] : [b, a];
      return stack.conflicts.some(([inA, inB]) => covers(personal, inA) && covers(shared, inB));
    }),
  );
  const found = verdicts.filter(Boolean).length;
  expect(found / verdicts.length).toBeGreaterThanOrEqual(0.9);
  expect(found / stacks.flatMap(({ conflicts }) => conflicts).length).toBeGreaterThanOrEqual(0.4);
});

test('no held-out pair is among those that the weights are fitted to', () => {
  const folder = new URL('../../scripts/clash-weights/examples/pairs/', import.meta.url);
  const keyOf = ({ a, b }) => `${a}\0${b}`;
  const fitted = new Set(fs.readdirSync(folder).flatMap((name) => casesIn(new URL(name, folder)).map(keyOf)));
  expect(cases('held-out-pairs').filter((pair) => fitted.has(keyOf(pair))).length).toBe(0);
});
