import { expect, test } from 'vitest';
import { clashBetween, findClashes } from '../../src/markdown/clashes.ts';
import { scoreOf } from '../../src/markdown/compare/likely/score.ts';
import { rulesInText } from '../../src/markdown/rules.ts';

const rulesOf = (a, b, [wider, nearer] = ['user', 'project']) => [
  ...rulesInText('/a.md', wider, a),
  ...rulesInText('/b.md', nearer, b),
];
const clashesIn = (...texts) => findClashes([rulesOf(...texts)]);

const [DUTY, EXCUSE] = ['Back every optimisation with a benchmark.', "Obvious speedups don't need benchmarking."];

test('a likely clash needs two files, and a subject that few other rules have', () => {
  expect(clashesIn(EXCUSE, DUTY)).toMatchObject([{ kind: 'waiver', a: { text: DUTY }, b: { text: EXCUSE } }]);
  expect(clashesIn(`- ${DUTY}\n- ${EXCUSE}`, '')).toEqual([]);
  const others = Array.from({ length: 8 }, () => '- Name each benchmark after its optimisation.').join('\n');
  expect(clashesIn(EXCUSE, `- ${DUTY}\n${others}`)).toEqual([]);
});

test('the score is the same in either order', () => {
  const [a, b] = rulesOf(DUTY, EXCUSE);
  expect(scoreOf(a, b)).toBeCloseTo(scoreOf(b, a), 10);
});

test('a likely clash says what the two rules have in common', () => {
  const clashes = clashesIn(
    'Always do a clean build: wipe `target/` first.',
    'Never clear `target/`. A cold build costs 40 minutes.',
  );
  expect(clashes).toMatchObject([{ kind: 'polarity', subject: 'clean, build, wipe' }]);
});

test.each([
  [
    'a high score',
    'Undo a bad commit with `git reset`.',
    'Bad commits are undone with `git revert`, never by resetting.',
    1,
  ],
  ['a middling score', 'Ask me one question at a time.', 'Batch your questions: ask at least three in each round.', 0],
  ['a statement', 'Set the per-test timeout to 5 seconds.', 'Per-test timeout: 60 s.', 0],
])('%s, against a personal rule and within one repository', (_, a, b, inRepository) => {
  expect([clashesIn(a, b).length, clashesIn(a, b, ['project', 'project']).length]).toEqual([1, inRepository]);
});

test("a folder's rule meets a wider one for some language only if it names the same", () => {
  const texts = ['Use zerolog in Go services.', 'All services log via logrus.'];
  expect([clashesIn(...texts).length, clashesIn(...texts, ['user', 'nested']).length]).toEqual([1, 0]);
});

test('a rule in another script is not scored, since its "not" would go unseen', () => {
  expect(clashesIn(DUTY, `${EXCUSE} (неверно)`)).toEqual([]);
});

test("a low score overrules an exact comparison, except for a hook's message", () => {
  const [ban, other] = rulesOf("Don't use Mocha.", 'Use the Catppuccin Mocha palette for the dark theme.');
  expect(findClashes([[ban, other]])).toEqual([]);
  expect(clashBetween(ban, other)).toMatchObject({ kind: 'polarity' });
});

test('a ban that waits to be asked clashes with a standing order, whatever it scores', () => {
  const texts = ['Do not commit changes unless explicitly asked.', 'Commit your changes before stopping.'];
  expect(clashesIn(...texts)).toMatchObject([{ kind: 'polarity' }]);
});
