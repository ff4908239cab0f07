import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainReadTest } from '../../src/gate/plain-reads.ts';
import { effectsOf } from '../../src/shell/analyse.ts';
import { onlyReads } from '../../src/shell/reading.ts';
import { scratch } from '../support/scratch.ts';

const denying = (command) => [{ guard: { kind: 'command', commands: [command] } }];
const isPlain = plainReadTest(denying('git push'));

test.each([
  ["sed -n '1,20p' src/a.ts", true],
  ['cd src && grep -rn "a b" . 2>/dev/null | head -20', true],
  ['git log --oneline -5 HEAD~3 | head', true],
  ['git diff --output=a', false],
  ['git diff --outp a', false],
  ["git diff '--output=a'", false],
  ['git -c core.pager=sh log', false],
  ['git status && git push', false],
  ['cat a > b', false],
  ['cat a; git push', false],
  ['cat a\ngit push', false],
  ['echo "$(git push)"', false],
  ['echo git push | sh', false],
  ['sed -n 1,2p a -i', false],
  ["sed -n 1,2p '|' -i a", false],
  ["sed -n 1,2p ''-i a", false],
  ["rg --p''re git x", false],
])('%j is plain: %s', (line, expected) => {
  expect(isPlain(line)).toBe(expected);
});

test.each(['cat .env', '/bin/cat', 'c*', 'sudo -u root env A=1 cat'])(
  'nothing is plain under a control on %s',
  (command) => {
    expect(plainReadTest(denying(command))('cat .env')).toBe(false);
  },
);

test.each(['git', 'git log -p', 'git *', 'git l*', '/usr/bin/git log', 'git --no-pager log'])(
  'git log is not plain under a control on %s',
  (command) => {
    expect(plainReadTest(denying(command))('git log -p')).toBe(false);
  },
);

test('the full analysis too finds that a plain line only reads', async () => {
  const { machine } = scratch({ 'repo/a': 'x' }, { git: [] });
  const start = fc.constantFrom(
    'cat',
    'cd',
    'echo',
    'grep',
    'rg',
    'sed -n 1,2p',
    'tail',
    'git diff',
    'git log',
    'git show',
    'git status',
  );
  const word = fc.constantFrom(
    ...`a * -i --in-place ''-i '|' "&" | && cat sh > 2>&1 --pre --pre=git --output=b -c -e 'w b'`.split(/ (?!b')/),
  );
  const lines = fc.sample(fc.tuple(start, fc.array(word, { maxLength: 4 })), { numRuns: 1500, seed: 1 });
  const plain = lines.map((words) => words.flat().join(' ')).filter(isPlain);
  const doubted = [];
  for (const line of plain) if (!onlyReads(await effectsOf(line, machine.cwd, machine))) doubted.push(line);
  expect([doubted, plain.length > 200]).toEqual([[], true]);
});
