import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readDecisions } from '../../src/gate/log.ts';
import { maskSecrets } from '../../src/system/secrets.ts';
import { gated } from '../support/gate.ts';
import { BIN } from '../support/scratch.ts';

const FOLDER = 'home/.local/state/rulehold/log';
const LOG = `${FOLDER}/decisions.jsonl`;
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

test('decisions are logged for their owner alone, without contents or secrets', async () => {
  const { hook, bash, tool, machine, cwd, at } = gated();
  for (const call of [bash('echo contents > a'), tool('Read', {}), bash(`echo contents > db/migrations/${TOKEN}`)])
    await hook(call);
  const common = {
    version: 1,
    time: expect.toSatisfy((time) => new Date(time).toISOString() === time),
    host: 'claude',
    session: 'one',
    folder: cwd,
    moment: 'before-tool',
    tool: 'Bash',
  };
  const hits = [{ control: 'frozen-migrations', mode: 'deny', subject: 'db/migrations/[masked]' }];
  expect(readDecisions(machine)).toEqual({
    decisions: [
      { ...common, verdict: 'pass' },
      { ...common, verdict: 'deny', control: 'frozen-migrations', hits },
    ],
    skipped: 0,
  });
  expect([FOLDER, LOG].map((name) => fs.statSync(at(name)).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('a cut line spoils no other, and a newer format is refused', async () => {
  const { hook, bash, machine, write } = gated({ [LOG]: '{"version":1,"ti' });
  await hook(bash('ls'));
  expect(readDecisions(machine)).toMatchObject({ decisions: [{ verdict: 'pass' }], skipped: 1 });
  write({ [LOG]: '{"version":2}\n' });
  expect(() => readDecisions(machine)).toThrow('It has format 2');
});

test('the log stays under its limit', async () => {
  const { hook, bash, write, at } = gated();
  for (let part = 0; part < 10; part++) {
    write({ [LOG]: '\n'.repeat(2 ** 20) });
    await hook(bash('ls'));
  }
  expect(fs.readdirSync(at(FOLDER))).toHaveLength(6);
});

test('a log that cannot be written changes no decision', async () => {
  const { hook, bash } = gated({ 'home/.local': 'a file' });
  expect([(await hook(bash('ls'))).status, (await hook(bash('git push'))).status]).toEqual([0, 2]);
});

test.skipIf(process.platform === 'win32')('nor does a disk on which every write fails', () => {
  const { bash, cwd, env } = gated();
  const args = ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, BIN, 'hook', '--host', 'claude'];
  const statusOf = (line) => spawnSync('sh', args, { cwd, env, input: JSON.stringify(bash(line)) }).status;
  expect(['ls', 'git push'].map(statusOf)).toEqual([0, 2]);
});

test('fifty hooks at once lose no record, even as the log is rotated', async () => {
  const { hookProcess, bash, cwd, env, machine, write } = gated();
  hookProcess(bash('ls'));
  write({ [LOG]: `${' '.repeat(2 ** 20 - 4000)}\n` });
  const start = () =>
    new Promise((resolve) => {
      const child = execFile(process.execPath, [BIN, 'hook', '--host', 'claude'], { cwd, env }, () =>
        resolve(child.exitCode),
      );
      child.stdin.end(JSON.stringify(bash('git push')));
    });
  expect(await Promise.all(Array.from({ length: 50 }, start))).toEqual(Array(50).fill(2));
  const { decisions, skipped } = readDecisions(machine);
  expect([decisions.length, skipped]).toEqual([50, 0]);
});

test.each([
  ['https://me:hunter2@example.com/a', 'https://me:[masked]@example.com/a'],
  ['-H "Authorization: Basic abc" url', '-H "Authorization: [masked]" url'],
  ['DB_PASSWORD="a b" run --api-key abc --token=def', 'DB_PASSWORD=[masked] run --api-key [masked] --token=[masked]'],
  ['{"client_secret": "abc"}', '{"client_secret": [masked]}'],
  [`use ${TOKEN}, AKIA${'A'.repeat(16)}`, 'use [masked], [masked]'],
  [`a ${'-'.repeat(5)}BEGIN PRIVATE KEY${'-'.repeat(5)}\nabc`, 'a [masked]'],
  ['x '.concat('q7ZkR2mW9bTf4XcN'.repeat(3)), 'x [masked]'],
  ...[`commit ${'3fa9c1'.repeat(7)}`, 'src/tokens/createAccessTokenForTheCurrentUser2.ts'].map((text) => [text, text]),
])('masks %j', (text, masked) => expect(maskSecrets(text)).toBe(masked));
