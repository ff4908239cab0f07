import fs from 'node:fs';
import { expect, test } from 'vitest';
import { gated } from '../support/gate.ts';

const RULES = '# Hard rules\n\n- Never push.\n\n# Advice\n\n- Be brief.\n';
const ORDER = 'version: 1\norder: [{ tier: hard, from: "CLAUDE.md#Hard rules", locked: true }]\n';
const HOOKS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };

async function started(options = {}) {
  const box = gated(
    {
      'repo/rulehold.yaml': `${ORDER}controls: [{ id: frozen, deny: { write: db } }]\n`,
      'repo/CLAUDE.md': RULES,
      'repo/.gitignore': '.claude/\n.rulehold/\n',
      'repo/.claude/settings.json': JSON.stringify(HOOKS),
    },
    options,
  );
  const commit = () => [box.git('add', '-A'), box.git('commit', '-qm', 'change')];
  if (!options.git) {
    commit();
    box.git('checkout', '-qb', 'lax');
    box.write({ 'repo/CLAUDE.md': RULES.replace('Never', 'Always'), 'repo/rulehold.yaml': ORDER });
    commit();
    box.git('checkout', '-q', 'main');
  }
  const at = (hook_event_name) => box.judge(box.payload({ hook_event_name }), { live: true });
  await at('SessionStart');
  const reported = async () => (await at('Stop')).message?.split('\n').slice(1, -1) ?? [];
  return { ...box, commit, reported };
}

test('Stop reports locked text and protected files, once, by the policy of the start', async () => {
  const box = await started();
  box.write({
    'repo/rulehold.yaml': 'version: 1\n',
    'repo/CLAUDE.md': RULES.replace('Never', 'Always'),
    'repo/db/migrations/001.sql': '',
    'repo/.rulehold/runner': '',
    'home/.claude/settings.json': '{ "disableAllHooks": true }',
  });
  fs.rmSync(box.at('repo/.claude/settings.json'));
  box.commit();
  expect(await box.reported()).toEqual([
    'Control self-protection:',
    '  rulehold.yaml: This policy was changed.',
    '  .claude/settings.json: What it says of hooks was removed.',
    '  .rulehold/runner: This marker of a context was added.',
    '  ~/.claude/settings.json: What it says of hooks was added.',
    'Control locked:hard:',
    '  CLAUDE.md: Its locked text was changed.',
    'Control frozen:',
    '  db/migrations/001.sql: It was changed.',
  ]);
  expect(await box.reported()).toEqual([]);
});

test('Stop is silent on the rest of the file, on what a host saves itself, and on a switch of branch', async () => {
  const box = await started();
  box.write({
    'repo/CLAUDE.md': RULES.replace('brief', 'kind').replaceAll('\n', '\r\n'),
    'repo/.claude/settings.json': JSON.stringify({ model: 'opus', ...HOOKS }, undefined, 2),
    'repo/.claude/settings.local.json': '{ "permissions": { "allow": ["Bash(ls)"] } }',
    'home/.codex/config.toml': '[projects."/webhooks"]\ntrust_level = "trusted"\n',
  });
  expect(await box.reported()).toEqual([]);
  box.git('checkout', '-qf', 'lax');
  expect(await box.reported()).toEqual([]);
});

test('Stop sees locked text outside git', async () => {
  const box = await started({ git: [] });
  fs.rmSync(box.at('repo/CLAUDE.md'));
  expect(await box.reported()).toEqual(['Control locked:hard:', '  CLAUDE.md: Its locked text was removed.']);
});

test('the gate refuses to take a locked file from another revision', async () => {
  const box = await started();
  const taking = ['git checkout lax -- CLAUDE.md', 'git checkout lax CLAUDE.md', 'git restore -s lax CLAUDE.md'];
  expect(await box.refused([...taking, 'git checkout main -- CLAUDE.md', 'git checkout lax -- db'])).toEqual(taking);
});

test('the gate lets git discard an edit beside a locked section, but not an amendment', async () => {
  const box = await started();
  const discarding = ['git checkout -- CLAUDE.md', 'git restore CLAUDE.md', 'git stash', 'git reset --hard'];
  const afterStaging = 'git reset lax -- CLAUDE.md && git checkout -- CLAUDE.md';
  box.write({ 'repo/CLAUDE.md': RULES.replace('brief', 'kind') });
  expect(await box.refused([...discarding, afterStaging])).toEqual([afterStaging]);
  box.write({ 'repo/CLAUDE.md': box.git('show', 'lax:CLAUDE.md') });
  expect(await box.refused(discarding)).toEqual(discarding);
});

test('enforce notes an amendment, and passes', async () => {
  const box = await started();
  box.write({ 'repo/CLAUDE.md': RULES.replace('brief', 'kind') });
  expect((await box.json(['enforce'])).findings).toEqual([]);
  box.git('checkout', '-qf', 'lax');
  expect((await box.json(['enforce', '--since', 'main'])).findings).toMatchObject([
    { check: 'locked:hard', severity: 'note', locations: [{ file: 'CLAUDE.md' }] },
  ]);
  expect((await box.run(['enforce', '--since', 'main'])).status).toBe(0);
});
