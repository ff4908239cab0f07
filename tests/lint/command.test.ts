import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { lintTexts } from '../../src/gate/content/lint.ts';
import { readLinterOutput } from '../../src/gate/content/linter-output.ts';
import { controlIn, propose } from '../support/lint.ts';
import { scratch } from '../support/scratch.ts';

const RUFF = process.env.RULEHOLD_TEST_RUFF || 'ruff';
const hasRuff = spawnSync(RUFF, ['--version']).status === 0;

describe.skipIf(!hasRuff)('Ruff (needs `ruff` on the PATH, or RULEHOLD_TEST_RUFF)', () => {
  const ruff = (format) => `"${RUFF}" check --no-fix --no-cache --output-format ${format} --stdin-filename {file} -`;
  const project = { 'repo/ruff.toml': 'lint.select = ["F"]\n', 'repo/a.py': 'import os\n' };

  test.each(['json', 'json-lines', 'sarif', 'github', 'concise', 'full', 'pylint'])('as %s', async (format) => {
    const box = scratch(project);
    const judge = (text) => propose(box, controlIn(box, { kind: 'lint', command: ruff(format) }), { 'a.py': text });
    expect(await judge('"""Doc."""\n\nimport os\n')).toEqual([]);
    expect(await judge('import os\nimport sys\n')).toEqual([expect.stringMatching(/^a\.py:2 /)]);
    expect(await judge('import sys\n')).toEqual([expect.stringMatching(/^a\.py:1 /)]);
  });

  test('a new noqa is refused, and scoring can see through it', async () => {
    const box = scratch(project);
    const [file, text] = [box.at('repo/b.py'), 'import sys  # noqa: F401\n'];
    const job = { machine: box.machine, root: box.cwd, deadline: Date.now() + 60_000, files: [file] };
    const lint = (ignoreSuppressions) =>
      lintTexts({ ...job, texts: new Map([[file, text]]), ignoreSuppressions }, ruff('json'));

    const control = controlIn(box, { kind: 'lint', command: ruff('json') });
    expect(await propose(box, control, { 'b.py': text })).toEqual(['b.py:1 suppression']);
    expect(await lint(false)).toEqual([]);
    expect(await lint(true)).toMatchObject([{ file, line: 1, column: 8, rule: 'F401' }]);
  });

  test('a broken configuration is named', async () => {
    const box = scratch({ 'repo/ruff.toml': 'lint.select = [' });
    const judged = propose(box, controlIn(box, { kind: 'lint', command: ruff('json') }), { 'a.py': 'x = 1\n' });
    await expect(judged).rejects.toThrow(/exited with status 2 .*ruff\.toml/);
  });
});

describe.skipIf(process.platform === 'win32')("a linter's command", () => {
  const judge = (script, { command = './lint.sh {file}', name = 'a.txt', timeoutMs = 60_000 } = {}) => {
    const box = scratch({ 'repo/lint.sh': `#!/bin/sh\n${script}\n` });
    return {
      box,
      judged: propose(
        box,
        controlIn(box, { kind: 'lint', command }),
        { [name]: 'text\n' },
        { deadline: Date.now() + timeoutMs },
      ),
    };
  };

  test('gets the text on standard input, and any file name as one argument', async () => {
    const name = '-a $(touch made) \'b"; $& 名.txt';
    const { box, judged } = judge('printf "%s|%s|" "$#" "$1" > seen; cat >> seen', { name });
    expect(await judged).toEqual([]);
    expect(box.read('repo/seen')).toBe(`1|${box.at(`repo/${name}`)}|text\n`);
    expect(box.exists('repo/made')).toBe(false);
  });

  test.each([
    [
      'crashes',
      'echo "  at run (/x/lint.js:3:1) oops" >&2; exit 1',
      {},
      'status 1 and no finding that can be read: at run',
    ],
    ['is killed', 'kill -9 $$', {}, 'The linter `./lint.sh` was killed.'],
    ['is missing', '', { command: 'no-such-linter' }, 'The linter `no-such-linter` could not be started (ENOENT).'],
    ['is slow', 'sleep 60', { timeoutMs: 300 }, 'did not finish in time'],
    ['needs a shell', '', { command: './lint.sh | head' }, 'has shell syntax'],
  ])('that %s is an error', async (_, script, options, message) => {
    const { judged } = judge(script, options);
    await expect(judged).rejects.toThrow(message);
  });
});

test.each([
  ['[{"filePath":"a","messages":[{"ruleId":"r","message":"m","line":2,"column":3}]}]', 'r'],
  ['{"comments":[{"file":"-","line":2,"column":3,"code":2086,"message":"m"}]}', '2086'],
  ['{"diagnostics":[{"message":"m","code":"r","labels":[{"span":{"line":2,"column":3}}]}]}', 'r'],
  ['-:2:3: m [SC2086]\r\n', 'SC2086'],
  ['\u001B[1mC:\\repo\\a.txt\u001B[0m:2:3: E1 m\nFound 1 error.', 'E1'],
])('reads %j', (output, rule) => {
  expect(readLinterOutput(output, '/repo/a.txt')).toEqual([
    { file: '/repo/a.txt', line: 2, column: 3, rule, message: 'm' },
  ]);
});
