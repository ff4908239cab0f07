import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

async function found(files, { args = ['--host', 'claude'], ...options } = {}) {
  const { findings } = await scratch(files, options).json(['check', '--only', 'conflict', '--only', 'waiver', ...args]);
  return findings;
}

const summary = (findings) =>
  findings.map(({ check, severity, locations }) =>
    [check, severity, ...locations.map(({ file, line }) => `${file}:${line}`)].join(' '),
  );

const PUSH = {
  'home/.claude/CLAUDE.md': 'Push when you are done.\n',
  'repo/CLAUDE.md': '# Hard rules\n- Never push.\n',
};
const order = (...tiers) => ({
  'repo/rulehold.yaml': `version: 1\norder:\n${tiers.map((tier) => `  - { ${tier} }\n`).join('')}`,
});

test('quotes both rules, and says that the model picks', async () => {
  const findings = await found(PUSH);
  expect(summary(findings)).toEqual(['conflict warning CLAUDE.md:2 ~/.claude/CLAUDE.md:1']);
  expect(findings[0].message).toBe(
    '"Never push." (CLAUDE.md:2) conflicts with "Push when you are done." (~/.claude/CLAUDE.md:1). Both are sent, and the model picks.',
  );
});

test('siblings never clash, and a folder clashes with the root', async () => {
  const siblings = { 'repo/a/CLAUDE.md': 'Use tabs.\n', 'repo/b/CLAUDE.md': 'Indent with 2 spaces.\n' };
  expect(await found(siblings)).toEqual([]);
  expect(summary(await found({ ...siblings, 'repo/CLAUDE.md': 'Indent with tabs.\n' }))).toEqual([
    'conflict warning b/CLAUDE.md:1 CLAUDE.md:1',
  ]);
});

test("a folder's rule does not meet a wider one for a language that it does not name", async () => {
  const root = { 'repo/CLAUDE.md': 'Indent Python with 4 spaces.\n' };
  expect(await found({ ...root, 'repo/web/CLAUDE.md': 'Indent with tabs.\n' })).toEqual([]);
  expect(await found({ ...root, 'repo/web/CLAUDE.md': 'Indent Python with tabs.\n' })).toHaveLength(1);
});

test('a scoped rule is about the language of its patterns', async () => {
  const scopedTo = (extension) => ({
    'repo/CLAUDE.md': 'Indent Python with 4 spaces.\n',
    'repo/.claude/rules/tabs.md': `---\npaths: ["**/*.${extension}"]\n---\nIndent with tabs.\n`,
    [`repo/a.${extension}`]: '',
  });
  expect([(await found(scopedTo('go'))).length, (await found(scopedTo('py'))).length]).toEqual([0, 1]);
});

test('copies and links count once, with every host that sends them', async () => {
  const files = {
    'repo/AGENTS.md': 'Use pnpm.\n',
    'repo/web/AGENTS.md': 'Use Yarn.\n',
    'repo/web/CLAUDE.md': 'Use Yarn.\n',
  };
  const findings = await found(files, { args: [], links: { 'repo/CLAUDE.md': 'AGENTS.md' } });
  expect(findings.map(({ hosts }) => hosts)).toEqual([expect.arrayContaining(['claude', 'codex'])]);
});

test('a waiver is an error only against a managed rule, and no project order quietens it', async () => {
  const [duty, excuse] = ['Auth changes need a security review.\n', 'Auth changes here need no security review.\n'];
  const managed = await found({
    'etc/claude-code/CLAUDE.md': duty,
    'repo/CLAUDE.md': excuse,
    ...order('tier: managed', 'tier: project'),
  });
  expect(managed).toMatchObject([
    { check: 'waiver', severity: 'error', message: expect.stringContaining('Prose is no control') },
  ]);
  expect(await found({ 'home/.claude/CLAUDE.md': duty, 'repo/CLAUDE.md': excuse })).toMatchObject([
    { check: 'waiver', severity: 'warning' },
  ]);
  expect(await found({ 'home/.claude/CLAUDE.md': excuse, 'repo/CLAUDE.md': duty })).toMatchObject([
    { check: 'conflict' },
  ]);
});

test('the order names a winner and makes it a note, unless the winner is locked', async () => {
  const settled = await found({ ...PUSH, ...order('tier: project', 'tier: user') });
  expect(summary(settled)).toEqual(['conflict note ~/.claude/CLAUDE.md:1 CLAUDE.md:2']);
  expect(settled[0].message).toContain('the model picks. The declared winner is CLAUDE.md:2, in the tier project');
  const locked = await found({
    ...PUSH,
    ...order('tier: hard, from: "CLAUDE.md#Hard rules", locked: true', 'tier: user'),
  });
  expect(summary(locked)).toEqual(['conflict error ~/.claude/CLAUDE.md:1 CLAUDE.md:2']);
});
