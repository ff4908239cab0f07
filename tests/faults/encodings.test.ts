import { describe, expect, test } from 'vitest';
import { encodeText } from '../../src/system/text.ts';
import { scratch } from '../support/scratch.ts';

const SAVED = {
  'a byte order mark': (text) => encodeText(text, 'utf8-bom'),
  'UTF-16LE': (text) => encodeText(text, 'utf16le'),
  'UTF-16BE': (text) => encodeText(text, 'utf16be'),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
};

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const STATE = 'home/.local/state/rulehold';
const TIME = '2026-03-01T10:00:00.000Z';
const POLICY = 'version: 1\norder: [{ tier: project }]\ncontrols: [{ id: frozen, deny: { write: "café/**" } }]\n';
const TOUCH = { command: 'touch café/a' };

const TRANSCRIPT = lines({
  sessionId: 'a',
  type: 'assistant',
  cwd: '{{ROOT}}/repo',
  timestamp: TIME,
  message: { content: [{ type: 'tool_use', id: '1', name: 'Bash', input: TOUCH }] },
});
const LEDGER = lines({
  ...Object.fromEntries(['id', 'remote', 'session', 'branch'].map((key) => [key, 'café'])),
  version: 1,
  type: 'hand-off',
  time: TIME,
  dueBy: TIME,
  folder: '{{ROOT}}/repo',
  repository: '{{ROOT}}/repo/.git',
  commit: 'a'.repeat(40),
  host: 'claude',
});
const PAYLOAD = json({ session_id: 'a', hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: TOUCH });
const DIRECTIVES = json(['project', 'user'].map((from) => ({ from, text: 'Try the café.' })));

/** What a command says, with the file `name` and the standard input both saved in one way. */
async function said(box, { name, text, command }, save) {
  const input = save(text.replaceAll('{{ROOT}}', box.root));
  if (name) box.write({ [name]: input });
  const { stdout, stderr } = await box.run(command.split(' '), { input });
  return `${stdout}${stderr}`.replace(/\d+ k?B\b/, '').replace(/\s+/g, ' ');
}

test.for([
  { command: 'drill', name: 'repo/rulehold.yaml', text: POLICY },
  { command: 'audit a.jsonl', name: 'repo/a.jsonl', text: TRANSCRIPT },
  { command: 'audit --offline', name: `${STATE}/ledger.jsonl`, text: LEDGER },
  { command: 'trial report a.csv', name: 'repo/a.csv', text: 'arm,copied\ncafé,1\nnone,0\n' },
  { command: 'hook --host claude', text: PAYLOAD },
  { command: 'order resolve', text: DIRECTIVES },
  { command: 'order pasted', text: 'Read this:\n\n```\nTry the café.\nNow.\n```\n' },
])('$command reads its input however it is saved', async (sample) => {
  const box = scratch({ 'repo/rulehold.yaml': POLICY });
  const plain = await said(box, sample, (text) => Buffer.from(text));
  expect(plain).toContain('café');
  for (const [way, save] of Object.entries(SAVED)) expect(await said(box, sample, save), way).toBe(plain);
});

test('a baseline hides its findings however it is saved', async () => {
  const box = scratch({ 'repo/CLAUDE.md': '- Always use npm.\n- Always use pnpm.\n' });
  await box.run(['check', '--update-baseline', '--yes']);
  const name = 'repo/.rulehold-baseline.json';
  const text = box.read(name);
  for (const [way, save] of Object.entries(SAVED)) {
    box.write({ [name]: save(text) });
    expect(await box.json(['check']), way).toMatchObject({ findings: [], baselined: 1 });
  }
});

const TRUSTED = {
  'home/.codex/config.toml': '[projects."{{ROOT}}/repo"]\ntrust_level = "trusted"\n',
  'home/.gemini/trustedFolders.json': '{ "{{ROOT}}/repo": "TRUST_FOLDER" }',
  'repo/café.md': 'Be brief.\n',
};
const HOOK = { type: 'command', command: 'echo café' };
const hooksAt = (event) => json({ hooks: { [event]: [{ hooks: [HOOK] }] } });
const RULE = '- Try the café.\n';
const SCOPED = '---\npaths: café/**\nglobs: café/**\napplyTo: café/**\n---\nUse tabs.\n';

describe.for([
  ['claude', 'repo/CLAUDE.md', RULE, '--rules'],
  ['codex', 'repo/AGENTS.md', RULE, '--rules'],
  ['gemini', 'repo/GEMINI.md', RULE, '--rules'],
  ['copilot', 'repo/AGENTS.md', RULE, '--rules'],
  ['opencode', 'repo/AGENTS.md', RULE, '--rules'],
  ['claude', 'repo/.claude/rules/a.md', SCOPED],
  ['copilot', 'repo/.github/instructions/a.instructions.md', SCOPED],
  ['cursor', 'repo/.cursor/rules/a.mdc', SCOPED],
  ['claude', 'repo/.claude/settings.json', hooksAt('Stop')],
  ['codex', 'repo/.codex/hooks.json', hooksAt('Stop')],
  ['codex', 'repo/.codex/config.toml', 'project_doc_fallback_filenames = ["café.md"]\n'],
  ['gemini', 'repo/.gemini/settings.json', hooksAt('AfterAgent')],
  ['copilot', 'repo/.github/hooks/a.json', json({ version: 1, hooks: { agentStop: [HOOK] } })],
  ['cursor', 'repo/.cursor/hooks.json', json({ version: 1, hooks: { stop: [HOOK] } })],
  ['opencode', 'repo/opencode.json', json({ instructions: ['café.md'] })],
])('%s, %s', ([host, name, text, ...flags]) => {
  test('is read as meant, or the report names the encoding', async () => {
    const box = scratch(TRUSTED);
    const show = ['show', '--host', host];
    const report = (save, ...more) => said(box, { name, text, command: [...show, ...more].join(' ') }, save);
    expect(await report((plain) => Buffer.from(plain), ...flags)).toContain('café');
    for (const [way, save] of Object.entries(SAVED)) {
      const cause = { 'a byte order mark': /byte.order mark|BOM/, CRLF: /CRLF/ }[way] ?? /UTF-16/;
      if (!(await report(save, ...flags)).includes('café')) expect.soft(await report(save), way).toMatch(cause);
    }
  });
});
