import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

async function findingsOf(check, files, options) {
  const { findings } = await scratch(files, options).json(['check', '--only', check]);
  return findings.map(({ severity, message, remedy }) => `${severity}: ${message} ${remedy}`);
}

const policy = (text) => `version: 1\n${text}\n`;

test('a rule that has moved to another file is found there', async () => {
  const files = {
    'repo/rulehold.yaml': policy('controls: [{ id: a, backs: "old.md#never push", deny: { command: git push } }]'),
    'repo/CLAUDE.md': 'Never push.\n',
  };
  expect(await findingsOf('backs-not-found', files)).toEqual([
    'warning: The control a backs a rule in old.md, which does not exist. The rule is now in CLAUDE.md: point "backs" there.',
  ]);
});

test("a personal policy's repository files may be absent, and so may a project's personal ones", async () => {
  const naming = (file) =>
    policy(`order: [{ tier: a, from: ${file} }]\ncontrols: [{ id: a, backs: ${file}, deny: { write: x } }]`);
  const files = { 'home/.config/rulehold/rulehold.yaml': naming('A.md'), 'repo/rulehold.yaml': naming('~/A.md') };
  expect(await findingsOf('backs-not-found', files)).toEqual([]);
  expect(await findingsOf('order-source-missing', files)).toEqual([]);
});

test('a section that a managed policy locks is missed wherever its file exists', async () => {
  const files = {
    'etc/rulehold/rulehold.yaml': policy('order: [{ tier: a, from: "A.md#Hard rules", locked: true }]'),
    'repo/A.md': '# Hard rule\n',
  };
  expect(await findingsOf('order-source-missing', files)).toEqual([
    'warning: A.md has no section "Hard rules", so the tier "a" locks nothing from it. Did you mean "Hard rule"?',
  ]);
});

test('a control is live only at the moment that it needs', async () => {
  const gate = [{ hooks: [{ type: 'command', command: 'bin/rulehold hook --host claude' }] }];
  const files = {
    'repo/rulehold.yaml': policy('controls: [{ id: a, deny: { write: x } }, { id: b, stop: { require: committed } }]'),
    'repo/.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: gate } }),
  };
  expect(await findingsOf('control-not-live', files)).toEqual([
    expect.stringMatching(/^warning: Nothing enforces b on Claude Code\./),
  ]);
  expect(await findingsOf('control-not-live', files, { env: { CI: '1' } })).toEqual([expect.stringMatching(/^note: /)]);
});
