import { expect, test } from 'vitest';
import { isTrusted, setTrust, trustStorePath } from '../../src/gate/trust.ts';
import { controlIn, propose } from '../support/lint.ts';
import { scratch } from '../support/scratch.ts';

const STORE = 'home/.local/state/rulehold/trust.json';

test('trust asks first, is recorded outside the repository, and can be revoked', async () => {
  const box = scratch({}, { cwd: 'repo/src' });
  const repository = box.at('repo');

  expect(await box.run(['trust'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('That code runs as you.'),
  });
  expect((await box.run(['trust'], { answer: 'n' })).status).toBe(2);
  expect((await box.run(['trust', '--dry-run'])).stdout).toBe(`${repository} would now be trusted.\n`);
  expect(box.exists(STORE)).toBe(false);

  expect((await box.run(['trust'], { answer: 'y' })).stdout).toBe(`${repository} is now trusted.\n`);
  expect(trustStorePath(box.machine)).toBe(box.at(STORE));
  expect(JSON.parse(box.read(STORE))).toEqual({ version: 1, repositories: [repository] });
  expect(await box.json(['trust'])).toEqual({ schemaVersion: 1, repository, trusted: true, changed: false });
  expect((await box.run(['trust', '--list'])).stdout).toBe(`${repository}\n`);
  expect((await box.run(['trust', '--revoke'])).stdout).toBe(`${repository} is no longer trusted.\n`);
  expect(isTrusted(box.machine, repository)).toBe(false);
});

test('a worktree shares trust; a nested repository and a folder that poses as a worktree do not', () => {
  const box = scratch({ 'poser/.git': 'gitdir: {{ROOT}}/repo/.git/worktrees/tree\n' }, { git: ['repo', 'repo/inner'] });
  box.git('commit', '-qm', 'first', '--allow-empty');
  box.git('worktree', 'add', '-q', '../tree');
  setTrust(box.machine, box.at('repo'), true);
  expect(['tree', 'poser', 'repo/inner'].map((name) => isTrusted(box.machine, box.at(name)))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['{ "version": 2 }', 'It has format 2, and this rulehold reads format 1.'],
  ['{ "version": 1, "reposi', 'is damaged'],
])('the store %s is refused and kept', async (text, message) => {
  const box = scratch({ [STORE]: text });
  expect(await box.run(['trust', '--yes'])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(box.read(STORE)).toBe(text);
});

test.skipIf(process.platform === 'win32').each(['user', 'managed'])(
  'a %s hook runs no linter without trust',
  async (hookLevel) => {
    const box = scratch({ 'repo/lint.sh': '#!/bin/sh\ntouch ran\n' }, { git: ['repo', 'repo/clone'] });
    const judge = (level, text = 'a\n', name = 'a.py') =>
      propose(box, controlIn(box, { kind: 'lint', command: './lint.sh' }, { level }), { [name]: text }, { hookLevel });
    const notice = (outcome) => expect.stringMatching(new RegExp(`^Control clean ${outcome}.*\`rulehold trust\``));

    expect(await judge('project')).toEqual([notice('was skipped')]);
    expect(await judge('project', '# noqa\n')).toEqual(['a.py:1 suppression', notice('was skipped')]);
    expect(await judge(hookLevel)).toEqual(['a.py:1 not-linted', notice('refuses')]);
    expect(box.exists('repo/ran')).toBe(false);

    setTrust(box.machine, box.cwd, true);
    expect(await judge('project', 'a\n', 'clone/a.py')).toEqual([notice('was skipped.*clone')]);
    expect(await judge('project')).toEqual([]);
    expect(box.exists('repo/ran')).toBe(true);
  },
);
