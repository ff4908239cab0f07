import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { gated, POLICY, policyOf } from '../support/gate.ts';
import { BIN } from '../support/scratch.ts';

const SILENCE = { status: 0, stdout: '', stderr: '' };

test('it refuses with exit 2 and the reason, and passes in silence', async () => {
  const { hook, bash } = gated();
  const reason = [
    'Refused by control frozen-migrations (rulehold.yaml:6).',
    'This call would remove db/migrations/001.sql, which is protected.',
    'Applied migrations never change.',
  ].join('\n');
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  };
  expect(await hook(bash('rm -r db'))).toEqual({
    status: 2,
    stdout: `${JSON.stringify({ hookSpecificOutput })}\n`,
    stderr: `${reason}\n`,
  });
  expect(await hook(bash('ls db'))).toEqual(SILENCE);
});

test('without a policy all passes, unless one is pinned', async () => {
  const { hook, bash, at, write, exists } = gated();
  fs.rmSync(at('repo/rulehold.yaml'));
  const pinned = { args: ['--policy', at('pinned.yaml')] };
  expect([await hook(bash('git push')), await hook('{'), exists('home/.local')]).toEqual([SILENCE, SILENCE, false]);
  expect(await hook(bash('touch a'), pinned)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('managed policy is missing'),
  });
  write({ 'pinned.yaml': POLICY });
  const statuses = ['git push', 'rm ../pinned.yaml', 'touch a'].map(
    async (line) => (await hook(bash(line), pinned)).status,
  );
  expect(await Promise.all(statuses)).toEqual([2, 2, 0]);
});

test('a broken policy refuses changes, and locks nobody out', async () => {
  const { hook, bash, tool, edit, payload } = gated({ 'repo/rulehold.yaml': 'version: 1\ncontrols: 3\n' });
  const refusal = await hook(bash('touch a'));
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('rulehold.yaml:2') });
  expect(refusal.stderr).not.toContain('uninstall');
  expect(JSON.parse(refusal.stdout).systemMessage).toContain('rulehold uninstall');
  for (const change of [edit('repo/a'), tool('mcp__a__b', {}), bash('cat a > b'), bash('find . -exec make \\;')]) {
    expect((await hook(change)).status).toBe(2);
  }
  for (const read of [tool('Read', {}), bash('cat rulehold.yaml | head; git status')])
    expect(await hook(read)).toEqual(SILENCE);
  for (const hook_event_name of ['UserPromptSubmit', 'Stop', 'SessionStart']) {
    const { status, stdout } = await hook(payload({ hook_event_name, prompt: 'a' }));
    expect([status, Object.keys(JSON.parse(stdout))]).toEqual([0, ['systemMessage']]);
  }
});

test.each([
  '',
  '{',
  '[]',
  'null',
  '{}',
  '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":3}}',
])('the payload %j is refused', async (input) => {
  expect(await gated().hook(input)).toMatchObject({ status: 2, stderr: expect.stringContaining('could not judge') });
});

test('a linter that misses the deadline refuses the write', async () => {
  const lint = { files: '*.js', command: 'sleep 20' };
  const { hook, edit } = gated({ 'repo/rulehold.yaml': policyOf({ id: 'slow', lint }) });
  const { status, stderr } = await hook(edit('repo/a.js'), { args: ['--level', 'project', '--deadline', '1'] });
  expect([status, stderr]).toEqual([2, expect.stringContaining('could not judge')]);
});

test("the agent's `cd` does not shed the policy", async () => {
  const files = {
    'repo/rulehold.yaml': policyOf({ id: 'a', deny: { command: 'a' }, in: ['runner'] }),
    'repo/.rulehold/runner': '',
  };
  const { hook, bash, at, cwd } = gated(files, { git: ['repo', 'repo/nested', 'other'] });
  const from = async (folder, env) =>
    (await hook(bash('a', { cwd: at(folder) }), { args: ['-C', at(folder)], env })).status;
  expect(await from('repo/nested')).toBe(2);
  expect(await from('other', { CLAUDE_PROJECT_DIR: cwd })).toBe(2);
  expect((await hook(bash('a', { cwd: at('gone') }))).status).toBe(2);
  expect(await from('other')).toBe(0);
});

test('a write that the gate could not see is reported at the stop', async () => {
  const { hook, bash, payload, write } = gated(
    {},
    {
      gitSteps: [
        ['-C', 'repo', 'add', '.'],
        ['-C', 'repo', 'commit', '-qm', 'a'],
      ],
    },
  );
  const stop = payload({ hook_event_name: 'Stop' });
  expect([await hook(bash('python3 make.py')), await hook(stop)]).toEqual([SILENCE, SILENCE]);
  write({ 'repo/db/migrations/001.sql': 'changed' });
  expect(JSON.parse((await hook(stop)).stdout)).toMatchObject({
    decision: 'block',
    reason: expect.stringContaining('001.sql'),
  });
});

test('the built program answers alike from its cache, and notices a changed policy', async () => {
  const { hook, hookProcess, bash, write, at } = gated();
  const expected = await hook(bash('git push; rm -r db'));
  expect([
    hookProcess(bash('git push; rm -r db')),
    hookProcess(bash('git push; rm -r db'), { args: ['-C', 'db'] }),
  ]).toEqual([expected, expected]);
  fs.truncateSync(at('home/.local/state/rulehold/policies/session-one.jsonl'), 600);
  expect(hookProcess(bash('git push; rm -r db'))).toEqual(expected);
  write({ 'repo/rulehold.yaml': POLICY.replace('git push', 'git pull') });
  expect(hookProcess(bash('git push'))).toEqual(SILENCE);
});

test.each(['hook.cjs', 'hook-full.cjs'])('a damaged %s still fails closed', (damaged) => {
  const { at, env, cwd, bash, tool, payload, write } = gated();
  write({ 'dist/hook-full.cjs': '(' });
  for (const name of ['rulehold.cjs', 'hook.cjs']) fs.copyFileSync(path.join(BIN, '..', name), at(`dist/${name}`));
  write({ [`dist/${damaged}`]: '(' });
  const statusOf = (fields) =>
    spawnSync(process.execPath, [at('dist/rulehold.cjs'), 'hook', '--host', 'claude'], {
      cwd,
      env,
      input: JSON.stringify(fields),
    }).status;
  expect([bash('touch a'), tool('Read', {}), payload({ hook_event_name: 'Stop' })].map(statusOf)).toEqual([2, 0, 0]);
});

test('the usual path carries nothing heavy', () => {
  const code = fs.readFileSync(path.join(BIN, '..', 'hook.cjs'), 'utf8');
  const modules = new Set(Array.from(code.matchAll(/require\("([^"]+)"\)/g), ([, name]) => name));
  expect([...modules].sort()).toEqual(['node:child_process', 'node:fs', 'node:path', 'node:vm']);
  expect(code.match(/YAMLParseError|ZodError|markdown-it|picomatch/g)).toBeNull();
});

test('a payload past the limit is refused, and the limit is named', () => {
  const { hookProcess, bash } = gated();
  expect(hookProcess(bash(`echo ${'a'.repeat(65 * 2 ** 20)}`))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('over 64 MiB'),
  });
});
