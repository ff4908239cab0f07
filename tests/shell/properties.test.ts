import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectsOf } from '../../src/shell/analyse.ts';
import { commandPattern } from '../../src/shell/matching.ts';
import { quoted } from '../../src/shell/scripts.ts';
import { gated } from '../support/gate.ts';

const SEED = 4;
const lines = fs
  .readFileSync(new URL('../cases/commands/second.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
const commands = lines.map((line) => JSON.parse(line).command);
const MARKS = [
  '$(',
  ')',
  '${',
  '}',
  '{',
  '`',
  '"',
  "'",
  '\\',
  '\n',
  ';',
  '|',
  '&',
  '<<',
  '>',
  '[[',
  '((',
  '*',
  '\0',
  '\uFFFF',
  '$x',
  '-',
  '--',
  '',
];
const tokens = [...new Set([...commands.flatMap((command) => command.split(' ')), ...MARKS])];

test('no line makes the analysis throw', async () => {
  const { machine, cwd } = gated({ 'repo/package.json': '{"scripts":{"ship":"npm run ship"}}' }, { git: [] });
  const pattern = commandPattern('git push --force origin');
  const soup = fc.array(fc.constantFrom(...tokens), { maxLength: 12 }).map((words) => words.join(' '));
  const damaged = fc
    .tuple(fc.constantFrom(...commands), fc.nat(80), fc.nat(6), fc.constantFrom(...MARKS))
    .map(([command, at, cut, mark]) => command.slice(0, at) + mark + command.slice(at + cut));
  const property = fc.asyncProperty(fc.oneof(soup, damaged, fc.string({ unit: 'binary' })), async (line) => {
    const { runs } = await effectsOf(line, cwd, machine);
    for (const run of runs) expect([true, false, undefined]).toContain(pattern.matches(run));
  });
  await fc.assert(property, { seed: SEED, numRuns: 3000 });
});

test('wrapping a command changes no verdict', async () => {
  const { refused } = gated();
  const wrapper = fc.constantFrom(
    (line) => `(${line}\n)`,
    (line) => `x=$(true; ${line})`,
    (line) => `bash -c ${quoted(line)}`,
    (line) => `eval ${quoted(line)}`,
    (line) => `echo ${quoted(line)} | sh`,
    (line) => `if test -d x; then ${line}; fi`,
    (line) => `for i in a; do ${line}; done`,
    (line) => `timeout 1 sh -c ${quoted(line)}`,
  );
  const property = fc.asyncProperty(fc.array(wrapper, { maxLength: 4 }), async (wrappers) => {
    const wrapped = ['git push', 'rm -r db', 'git pull', 'ls -r db'].map((line) =>
      wrappers.reduce((inner, wrap) => wrap(inner), line),
    );
    expect(await refused(wrapped)).toEqual(wrapped.slice(0, 2));
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

const MEGABYTE = 2 ** 20;

test.each(['$(', '(', '{ ', '"$(', '${x:-', 'if true; then '])(
  '%j, repeated and never closed, is refused',
  async (opener) => {
    const { judge, bash } = gated();
    const { verdict, message } = await judge(bash(opener.repeat(MEGABYTE / opener.length)));
    expect([verdict, message]).toEqual(['deny', expect.stringContaining('over 256 KiB')]);
    expect((await judge(bash(opener.repeat(3000)))).verdict).toBe('deny');
  },
);

test.each([
  'x=aaaaaaaaaa; for i in {1..60}; do x=$x$x; done',
  `echo ${'{a,b}'.repeat(40)}`,
  'for a in {1..99}; do for b in {1..99}; do for c in {1..99}; do ls; done; done; done',
  'x=\'eval "$x"\'; eval "$x"',
  `echo a > f; ${'cat f f > g; cat g g > f; '.repeat(20)} sh f`,
])('a line that explodes is refused: %s', async (line) => {
  expect(await gated().refused([line])).toEqual([line]);
});

test('a long here-document and an endless loop pass', async () => {
  const long = `cat > a.js <<'END'\n${'call(`${a}`, { b: [1] });\n'.repeat(5000)}END`;
  expect(await gated().refused([long, 'while true; do sleep 1; done', 'f() { f | f & }; f'])).toEqual([]);
});
