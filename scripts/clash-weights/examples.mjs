// What the weights are fitted to. An example is a label, a weight, and the signs of each pair of rules that it holds.
import fs from 'node:fs';
import path from 'node:path';
import { randomFrom } from './random.mjs';
import { ROOT, source } from './source.mjs';

const { isArea, isLanguage, isScored, readingOf, rulesInText, sideOf, subjectsOf, termsIn } = source;

const FOLDER = path.join(import.meta.dirname, 'examples');
/** How much a pair of each file counts, where that is not 1. */
const WEIGHTS = {
  // The grammar was mended against these, so it reads them better than it reads anything new.
  'more-pairs.jsonl': 0.5,
  // Chosen because they score high, so they overstate how often a high score is wrong.
  'across-pairs.jsonl': 0.2,
  // In the other files a very short rule nearly always opens a near miss.
  'terse.jsonl': 2,
};
const REAL_WEIGHT = 0.5;
/** Real rules stand under headings. If only those that agree did, a heading would become a sign of agreement. */
const SHARE_UNDER_HEADING = 0.6;

const linesOf = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const rulesOf = ({ a, b }) => [rulesInText('/a.md', 'user', a), rulesInText('/b.md', 'project', b)].flat();

/** The pairs of rules in different files that the search would score. */
function pairsAmong(rules, mostSharing = Infinity) {
  const bySubject = new Map();
  for (const rule of rules.filter(isScored))
    for (const subject of subjectsOf(rule)) bySubject.set(subject, [...(bySubject.get(subject) ?? []), rule]);
  const pairs = new Map();
  for (const sharing of [...bySubject.values()].filter(({ length }) => length <= mostSharing))
    for (const a of sharing)
      for (const b of sharing) if (a.file < b.file && a.text !== b.text) pairs.set(`${a.text}\n${b.text}`, [a, b]);
  return [...pairs.values()];
}

const exampleOf = (pairs, clashes, weight) => ({
  clashes,
  weight,
  candidates: pairs.map(([a, b]) => [sideOf(a, b), sideOf(b, a)]),
});

/** The headings of the stacks that neither give an order nor confine one. */
function neutralHeadings(stacks) {
  return stacks.flatMap(rulesOf).flatMap((rule) => {
    const { force, illustrates } = readingOf(rule).setting;
    const heading = rule.headings.at(-1);
    if (heading === undefined || force || illustrates) return [];
    return termsIn(heading).some((term) => isLanguage(term) || (isArea(term) && term !== 'test')) ? [] : [heading];
  });
}

function fromPairs(headings) {
  const random = randomFrom(1);
  const headed = (text) =>
    /^(?:#|---)/m.test(text) || random() >= SHARE_UNDER_HEADING
      ? text
      : `## ${headings[Math.floor(random() * headings.length)]}\n${text}`;
  const folder = path.join(FOLDER, 'pairs');
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  return [...files.sort(), path.join(ROOT, 'tests/cases/more-pairs.jsonl')].flatMap((file) =>
    linesOf(file).map(({ a, b, label }) => {
      const pairs = pairsAmong(rulesOf({ a: headed(a), b: headed(b) }));
      return exampleOf(pairs, label === 'conflict', WEIGHTS[path.basename(file)] ?? 1);
    }),
  );
}

/** In a stack, every pair of rules agrees but those that it lists, by line. */
function fromStack(stack) {
  const covers = ({ line, endLine }, wanted) => line <= wanted && wanted <= endLine;
  return pairsAmong(rulesOf(stack)).map(([a, b]) => {
    const clashes = stack.conflicts.some(([inA, inB]) => covers(a, inA) && covers(b, inB));
    return exampleOf([[a, b]], clashes, 1);
  });
}

/** A repository's rules are taken to agree. They show what chance overlap looks like. */
function fromRepository(folder) {
  const rules = fs
    .readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .sort()
    .filter((file) => /\.mdc?$/.test(file) && fs.lstatSync(file).isFile())
    .flatMap((file) => rulesInText(file, 'project', fs.readFileSync(file, 'utf8')));
  return pairsAmong(rules, source.MOST_SHARING_A_SUBJECT).map((pair) => ({
    ...exampleOf([pair], false, REAL_WEIGHT),
    isReal: true,
  }));
}

export function examplesWith(corpus) {
  const stacks = linesOf(path.join(FOLDER, 'stacks.jsonl'));
  const repositories = fs.readdirSync(corpus).sort();
  return [
    ...fromPairs(neutralHeadings(stacks)),
    ...stacks.flatMap(fromStack),
    ...repositories.flatMap((name) => fromRepository(path.join(corpus, name))),
  ].filter(({ candidates }) => candidates.length > 0);
}
