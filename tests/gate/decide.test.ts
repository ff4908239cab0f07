import { expect, test } from 'vitest';
import { gated, policyOf } from '../support/gate.ts';

const PASS = { verdict: 'pass' };
const withPolicy = (...controls) => gated({ 'repo/rulehold.yaml': policyOf(...controls) });
const verdictsOf = async ({ judge }, payloads) => Promise.all(payloads.map(async (one) => (await judge(one)).verdict));

test('a refusal gives the rule, its source and what to do, but not the command', async () => {
  const { judge, bash, write } = withPolicy({
    id: 'no-push',
    deny: { command: 'git push' },
    backs: 'RULES.md#Never push',
    owner: 'the runner',
  });
  write({ 'repo/package.json': '{"scripts":{"ship":"git push"}}' });
  expect(await judge(bash('npm run ship'))).toEqual({
    verdict: 'deny',
    control: 'no-push',
    hits: [{ control: 'no-push', mode: 'deny', subject: 'git push' }],
    message: [
      'Refused by control no-push (rulehold.yaml:1).',
      'This call uses `git` in a forbidden way (through package script ship). None of it was run.',
      'The rule, from RULES.md: "Never push".',
      'Leave that to the runner, and say so when you report.',
    ].join('\n'),
  });
  expect(await judge(bash('git status'))).toEqual(PASS);
});

test('the strictest mode decides, and `log` only records', async () => {
  const { judge, bash } = withPolicy(
    { id: 'a', deny: { command: 'a' }, mode: 'log' },
    { id: 'b', deny: { command: 'b' }, mode: 'ask' },
    { id: 'c', deny: { command: 'c' } },
  );
  expect(await judge(bash('a'))).toEqual({ verdict: 'pass', hits: [{ control: 'a', mode: 'log', subject: 'a' }] });
  expect(await judge(bash('a; b'))).toMatchObject({ verdict: 'ask', control: 'b' });
  expect(await judge(bash('a; b; c'))).toMatchObject({ verdict: 'deny', control: 'c' });
});

test('a control holds only in its contexts', async () => {
  const { judge, bash, write } = withPolicy({ id: 'a', deny: { command: 'a' }, in: ['runner'] });
  expect(await judge(bash('a'))).toEqual(PASS);
  expect((await judge(bash('a'), { context: 'runner' })).verdict).toBe('deny');
  write({ 'repo/.rulehold/runner': '' });
  expect((await judge(bash('a'))).verdict).toBe('deny');
});

test('an edit is judged by where it lands', async () => {
  const links = { 'repo/m': 'db/migrations', 'repo/new.sql': 'db/migrations/002.sql', 'repo/s': 'src' };
  const place = gated({}, { links });
  const names = ['db/migrations/002.sql', 'm/001.sql', 'new.sql', 's/a.sql', 'db/migrations.sql'];
  expect(
    await verdictsOf(
      place,
      names.map((name) => place.edit(`repo/${name}`)),
    ),
  ).toEqual(['deny', 'deny', 'deny', 'pass', 'pass']);
});

test('a path may be a file, a folder, a glob or in the home folder', async () => {
  const place = withPolicy({ id: 'a', deny: { write: ['.env', 'app/(auth)', '**/*.lock', '~/.ssh/*'] } });
  place.write({ 'repo/a/b.lock': '', 'repo/b/c.txt': '' });
  const refused = ['touch .env', 'touch "app/(auth)/x/y"', 'rm -r a', 'echo > ~/.ssh/config', 'echo > "b/$x"'];
  const passed = ['touch .env.example', 'touch app/auth', 'rm -r b', 'echo > ~/config', 'echo > "b/$x.txt"'];
  expect(await place.refused([...refused, ...passed])).toEqual(refused);
});

test('a tool is judged by its name and arguments', async () => {
  const place = withPolicy(
    { id: 'a', deny: { tool: 'mcp__db__*', arguments: { 'steps.sql': '^drop ' } } },
    { id: 'b', deny: { tool: 'WebFetch' } },
  );
  const calls = [
    place.tool('mcp__db__run', { steps: [{ sql: 'select 1' }, { sql: 'drop table a' }] }),
    place.tool('WebFetch', {}),
    place.tool('mcp__db__run', { steps: [{ sql: 'select drop ' }] }),
    place.tool('mcp__dbx__run', { steps: { sql: 'drop table a' } }),
  ];
  expect(await verdictsOf(place, calls)).toEqual(['deny', 'deny', 'pass', 'pass']);
});

test('a content control judges an edit, and text that a shell line spells out', async () => {
  const place = withPolicy({ id: 'a', deny: { content: { files: '*.js', regex: 'debugger' } } });
  const calls = [
    place.edit('repo/a.js', 'debugger'),
    place.bash('echo debugger >> a.js'),
    place.edit('repo/a.js'),
    place.bash('echo debugger > a.md'),
  ];
  expect(await verdictsOf(place, calls)).toEqual(['deny', 'deny', 'pass', 'pass']);
});

test('a locked section is kept from edit tools and the shell', async () => {
  const text = '# Hard rules\n\n- Never push.\n\n# Advice\n\n- Be brief.\n';
  const order = [{ tier: 'hard', from: 'RULES.md#Hard rules', locked: true }, { tier: 'project' }];
  const place = gated({ 'repo/rulehold.yaml': JSON.stringify({ version: 1, order }), 'repo/RULES.md': text });
  const calls = [
    place.edit('repo/RULES.md', text.replace('Never', 'Do')),
    place.bash('rm RULES.md'),
    place.edit('repo/RULES.md', `${text}- More.\n`),
    place.bash('sed -i s/brief/kind/ RULES.md'),
  ];
  expect(await verdictsOf(place, calls)).toEqual(['deny', 'deny', 'pass', 'pass']);
});

test("the gate's own files are protected, and unresolved targets are let be", async () => {
  const place = withPolicy();
  place.write({ 'repo/.claude/settings.json': '{}', 'repo/.rulehold/runner': '' });
  const refused = [
    'echo > rulehold.yaml',
    'echo > src/rulehold.yaml',
    'rm -r .claude',
    'rm .rulehold/runner',
    'mkdir .rulehold/pipeline',
    'echo {} > ~/.claude/settings.json',
    'touch ~/.local/state/rulehold/trust.json',
    'ln -s x .codex',
    'npx rulehold uninstall --yes',
    'rulehold -C . trust',
  ];
  const passed = [
    'rm "$tmp"',
    'rm -rf $DIR/*',
    'eval "$x"',
    'cat rulehold.yaml',
    'mkdir -p .codex/skills',
    'touch .claude/notes.md',
    'touch .rulehold/amendments/a.diff',
    'rulehold check',
    'rulehold uninstall --dry-run',
  ];
  expect(await place.refused([...refused, ...passed])).toEqual(refused);
  expect(await place.judge(place.edit('repo/rulehold.yaml'))).toMatchObject({
    verdict: 'deny',
    control: 'self-protection',
  });
});

test('an off switch never reaches the agent', async () => {
  const controls = [{ id: 'a', deny: { command: 'a' }, message: 'Set SKIP_IT=1.' }];
  const { judge, bash } = gated({
    'repo/rulehold.yaml': JSON.stringify({ version: 1, controls, offSwitches: ['SKIP_IT'] }),
  });
  expect((await judge(bash('a'))).message).toMatch(/\nSet \[withheld\]=1\.$/);
});

test('deciding leaves nothing behind', async () => {
  const { judge, bash, payload, exists } = gated();
  for (const one of [
    payload({ hook_event_name: 'SessionStart' }),
    bash('git push'),
    payload({ hook_event_name: 'Stop' }),
  ])
    await judge(one);
  expect(exists('home/.local')).toBe(false);
});
