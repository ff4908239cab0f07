import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const why = async (files, ...args) => (await scratch(files).json(['why', ...args])).matches;

test('the answers for the example', async () => {
  expect((await scratch().run(['why', 'indent', '--example'])).stdout).toMatchSnapshot();
});

test('it finds a rule by a stem, best match first, and skips code examples', async () => {
  const text =
    '# Indentation\n\n- Keep lines short.\n- Use 4-space\n  indentation.\n\n```\nindent(x)\n```\n\n# Git\n\n- Never push.\n';
  const matches = await why({ 'repo/CLAUDE.md': text }, 'indent');
  expect(matches.map(({ rule }) => `${rule.line} ${rule.text}`)).toEqual([
    '4 Use 4-space indentation.',
    '3 Keep lines short.',
  ]);
});

test('it says by which hosts a rule is sent, when, and why not', async () => {
  const files = {
    'repo/CLAUDE.md': '- Be brief.\n',
    'repo/AGENTS.md': '- Sign commits.\n',
    'repo/web/CLAUDE.md': '- Sign requests.\n',
  };
  const matches = await why(files, 'sign');
  expect(matches.map(({ rule, sent }) => [rule.file, sent])).toEqual([
    [
      'AGENTS.md',
      [
        { host: 'claude', status: 'not-sent', detail: expect.stringContaining('CLAUDE.md') },
        { host: 'codex', status: 'start' },
      ],
    ],
    [
      'web/CLAUDE.md',
      [
        { host: 'claude', status: 'read', detail: 'web/**' },
        expect.objectContaining({ host: 'codex', status: 'not-sent' }),
      ],
    ],
  ]);
});

test('a rule behind a bad import points to the import', async () => {
  const files = { 'repo/CLAUDE.md': '# Rules\n@import ./git.md\n', 'repo/git.md': '- Sign commits.\n' };
  const [{ sent }] = await why(files, 'sign');
  expect(sent[0].detail).toMatch(/^the import at CLAUDE.md:2 loads nothing/);
});

test('a rule past a size limit is not sent, and one before it is', async () => {
  const text = `- Sign commits.\n\n${'Filler.\n\n'.repeat(4000)}- Sign tags.\n`;
  const matches = await why({ 'repo/AGENTS.md': text }, 'sign', '--host', 'codex');
  expect(matches.map(({ rule, sent }) => [rule.text, sent[0].status])).toEqual([
    ['Sign commits.', 'start'],
    ['Sign tags.', 'not-sent'],
  ]);
});

test('a file under two names gives each rule once', async () => {
  const { json } = scratch({ 'repo/AGENTS.md': '- Sign commits.\n' }, { links: { 'repo/CLAUDE.md': 'AGENTS.md' } });
  const { matches } = await json(['why', 'sign']);
  expect(matches.map(({ sent }) => sent.map(({ status }) => status))).toEqual([['start', 'start']]);
});

test('a conflict is undecided until an order is declared', async () => {
  const files = {
    'home/.claude/CLAUDE.md': '- Use 4-space indentation.\n',
    'repo/CLAUDE.md': '- Use 2-space indentation.\n',
  };
  const outcomes = async (more) =>
    (await why({ ...files, ...more }, 'indent')).map(({ conflicts }) => conflicts.map(({ outcome }) => outcome));
  expect(await outcomes({})).toEqual([['undecided'], ['undecided']]);
  expect(await outcomes({ 'repo/rulehold.yaml': 'version: 1\norder: [{ tier: project }, { tier: user }]\n' })).toEqual([
    ['loses'],
    ['wins'],
  ]);
});

test('a rule is prose only, then broken with a control, then enforced with the gate', async () => {
  const { json, run, write } = scratch({ 'repo/CLAUDE.md': '- Never push.\n' });
  const labels = async () => [
    (await json(['why', 'push'])).matches[0].enforced.status,
    (await json(['show', '--rules'])).rules[0].enforced.status,
  ];
  const policy = (more) => ({
    'repo/rulehold.yaml': `version: 1\ncontrols:\n  - { id: no-push, backs: "CLAUDE.md#Never push", deny: { command: git push }${more} }\n`,
  });
  expect(await labels()).toEqual(['prose-only', 'prose-only']);
  write(policy(''));
  expect(await labels()).toEqual(['broken', 'broken']);
  await run(['install', '--host', 'claude', '--yes']);
  expect(await labels()).toEqual(['enforced', 'enforced']);
  write(policy(', in: [runner]'));
  expect(await labels()).toEqual(['prose-only', 'prose-only']);
});

test('a control on paths backs a copy of its rule only in the same folder', async () => {
  const matches = await why(
    {
      'repo/CLAUDE.md': '- Never edit `gen/`.\n',
      'repo/AGENTS.md': '# Notes\n\n- Never edit `gen/`.\n',
      'repo/web/CLAUDE.md': '# Web\n\n- Never edit `gen/`.\n',
      'repo/rulehold.yaml':
        'version: 1\ncontrols: [{ id: gen, backs: "CLAUDE.md#Never edit", deny: { write: "gen/**" } }]\n',
    },
    'edit',
  );
  expect(Object.fromEntries(matches.map(({ rule, enforced }) => [rule.file, enforced.controls]))).toEqual({
    'CLAUDE.md': ['gen'],
    'AGENTS.md': ['gen'],
    'web/CLAUDE.md': [],
  });
});

test('with no match it says what to try', async () => {
  const { stdout, status } = await scratch({ 'repo/CLAUDE.md': '- Be brief.\n' }).run(['why', 'zebra']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('Try another word')]);
});

test('with no rules at all it does not ask for another word', async () => {
  expect((await scratch().run(['why', 'zebra'])).stdout).toContain('There are no rules to search.');
});

test("a hook's message is listed beside the rule that forbids what it demands", async () => {
  const { matches } = await scratch().json(['why', 'push', '--example', '--host', 'claude']);
  const summary = matches.map(({ rule, saidByHook, conflicts }) => [
    rule.text,
    saidByHook,
    conflicts.map(({ against, outcome }) => `${outcome} ${against.file}`),
  ]);
  expect(summary).toContainEqual(['Never push.', undefined, ['wins ~/.claude/hooks/hygiene.sh']]);
  expect(summary).toContainEqual(['Commit and push before you stop.', 'Stop', ['loses CLAUDE.md']]);
});
