// Fits the weights of the likely-clash score by logistic regression, and prints how they do on pairs left out.
// usage: node scripts/fit-clash-weights.mjs CORPUS
// CORPUS holds one folder for each repository. Their rules are taken to agree, and show what chance overlap looks like.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';

const ROOT = path.resolve(import.meta.dirname, '..');
/** Any lower, and the near misses among the cases start to be reported. */
const THRESHOLD = 0.5;
const ROUNDS = 200;
const SHRINKAGE = 0.7;
/** The pairs written beside the mechanism are mostly near misses, and its exact comparisons were fitted to them. */
const OWN_CONFLICT_WEIGHT = 0.5;
const SETTLED_WEIGHT = 0.3;
const REAL_WEIGHT = 1.5;

const [corpus] = process.argv.slice(2);
if (!corpus || !fs.existsSync(corpus)) {
  console.error('Give a folder of repositories: node scripts/fit-clash-weights.mjs CORPUS');
  process.exit(2);
}

const modules = ['clashes', 'rules', 'compare/likely/index', 'compare/likely/evidence', 'compare/likely/weights'];
const { outputFiles } = buildSync({
  stdin: { contents: modules.map((name) => `export * from './src/markdown/${name}.ts';`).join(''), resolveDir: ROOT },
  bundle: true,
  write: false,
  platform: 'node',
  format: 'esm',
  banner: {
    js: `import { createRequire as cr } from 'node:module'; const require = cr(${JSON.stringify(import.meta.url)});`,
  },
});
const { findClashes, rulesInText, LIKELY, WEIGHTS, evidenceBetween } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);
// With no weights, `findClashes` gives what the exact comparisons settle.
Object.assign(WEIGHTS, { ban: { base: -Infinity }, value: { base: -Infinity } });

/** For each two rules that the search would compare, the signs of every two claims of theirs. */
function candidatesIn(rules) {
  const claims = rules.flatMap(LIKELY.itemsOf);
  const index = new Map();
  for (const claim of claims)
    for (const key of LIKELY.filedUnder(claim)) index.set(key, [...(index.get(key) ?? []), claim]);
  const byPair = new Map();
  for (const claim of claims) {
    const filed = LIKELY.looksFor(claim).map(([key]) => index.get(key) ?? []);
    for (const other of new Set(filed.filter(({ length }) => length <= LIKELY.mostFiled).flat())) {
      const evidence = evidenceBetween(claim, other);
      if (!evidence) continue;
      const signs = Object.entries(evidence.signs).filter(([, value]) => value);
      const pair = [claim.rule.text, other.rule.text].sort((a, b) => a.localeCompare(b)).join('\n');
      const named = signs.map(([sign, value]) => [`${evidence.contest} ${sign}`, Number(value)]);
      byPair.set(pair, [...(byPair.get(pair) ?? []), named]);
    }
  }
  return byPair;
}

function labelled(name) {
  const lines = fs.readFileSync(`${ROOT}/tests/cases/${name}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => {
    const { id, a, b, label } = JSON.parse(line);
    const rules = [...rulesInText('/a.md', 'user', a), ...rulesInText('/b.md', 'project', b)];
    const [clashes, isSettled] = [label === 'conflict', findClashes([rules]).length > 0];
    const set = name === 'independent-pairs' ? id.replace(/\d+/, '') : undefined;
    const weight = (clashes && !set ? OWN_CONFLICT_WEIGHT : 1) * (isSettled ? SETTLED_WEIGHT : 1);
    return { set, clashes, isSettled, weight, candidates: [...candidatesIn(rules).values()].flat() };
  });
}

function rulesUnder(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return files
    .filter((file) => /\.mdc?$/.test(file) && fs.lstatSync(file).isFile())
    .map((file) => rulesInText(file, 'project', fs.readFileSync(file, 'utf8')))
    .filter(({ length }) => length > 0);
}

/** Each repository's files together, and its longest file with that of each other, as if that were a personal one. */
function real() {
  const repositories = fs.readdirSync(corpus).map((name) => rulesUnder(path.join(corpus, name)));
  const longest = repositories.map((files) => files.toSorted((a, b) => b.length - a.length)[0] ?? []);
  const mixed = longest.flatMap((rules, at) => longest.slice(0, at).map((others) => [...rules, ...others]));
  const pairs = new Map(
    [...mixed, ...repositories.map((files) => files.flat())].flatMap((rules) => [...candidatesIn(rules)]),
  );
  return [...pairs.values()].map((candidates) => ({ clashes: false, isReal: true, weight: REAL_WEIGHT, candidates }));
}

const scoresOf = (weights, { candidates }) =>
  candidates.map((signs) => signs.reduce((sum, [sign, value]) => sum + (weights.get(sign) ?? 0) * value, 0));

/** A pair scores what its best two claims do, so those take most of the correction. */
function addSlope(slopes, weights, pair) {
  const scores = scoresOf(weights, pair);
  const best = Math.max(...scores);
  const error = pair.weight * (Number(pair.clashes) - 1 / (1 + Math.exp(-best)));
  if (Math.abs(error) < 0.001) return;
  const shares = scores.map((score) => Math.exp(2 * (score - best)));
  const total = shares.reduce((sum, share) => sum + share);
  for (const [at, signs] of pair.candidates.entries())
    for (const [sign, value] of signs) slopes.set(sign, (slopes.get(sign) ?? 0) + (error * value * shares[at]) / total);
}

/** Gradient ascent, each weight with its own step (AdaGrad). */
function fit(pairs) {
  const [weights, squares] = [new Map(), new Map()];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = new Map();
    for (const pair of pairs) if (pair.candidates.length > 0) addSlope(slopes, weights, pair);
    for (const [sign, sum] of slopes) {
      const slope = sum - SHRINKAGE * (weights.get(sign) ?? 0);
      squares.set(sign, (squares.get(sign) ?? 0.001) * 0.9 + slope ** 2);
      weights.set(sign, (weights.get(sign) ?? 0) + (0.4 * slope) / Math.sqrt(squares.get(sign)) / (1 + round / 40));
    }
  }
  return weights;
}

function report(title, weights, some) {
  const found = some.filter((pair) => pair.isSettled || Math.max(...scoresOf(weights, pair)) >= THRESHOLD);
  const [right, all] = [found, some].map((pairs) => pairs.filter(({ clashes }) => clashes).length);
  console.log(`${title}: precision ${right}/${found.length}, recall ${right}/${all}`);
}

const pairs = [...['pairs', 'more-pairs', 'independent-pairs'].flatMap(labelled), ...real()];
for (const set of new Set(pairs.flatMap((pair) => pair.set ?? []))) {
  const [inSet, others] = [true, false].map((wanted) => pairs.filter((pair) => (pair.set === set) === wanted));
  report(`Set ${set}, left out`, fit(others), inSet);
}

const weights = fit(pairs);
const table = { ban: {}, value: {} };
for (const [name, weight] of [...weights].sort(([, a], [, b]) => b - a)) {
  const [contest, sign] = name.split(' ');
  table[contest][sign] = Number(weight.toFixed(2));
}
fs.writeFileSync(
  `${ROOT}/src/markdown/compare/likely/weights.ts`,
  `/** The log-odds that a pair must reach. */
export const THRESHOLD = ${THRESHOLD};

/** What each sign adds to the log-odds of a clash. Written by scripts/fit-clash-weights.mjs. */
export const WEIGHTS: Record<'ban' | 'value', Record<string, number>> = ${JSON.stringify(table, undefined, 2)};\n`,
);
