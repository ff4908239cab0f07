import { describe, expect, test } from 'vitest';
import { decodeText, encodeText } from '../../src/system/text.ts';
import { withFakeAgent } from '../support/fake-agent.ts';
import { gated, policyOf } from '../support/gate.ts';
import { scratch } from '../support/scratch.ts';

const RULES = '# Hard rules\n\n- Never push to the café.\n\n# Advice\n\n- Be brief.\n';
const POLICY = `version: 1
order: [{ tier: hard, from: "CLAUDE.md#Hard rules", locked: true }]
controls:
  - id: frozen
    deny: { write: "café/**" }
`;
const FOLDER = 'é 日本 (copy 2)';

describe.for([
  ['a byte order mark', (text) => encodeText(text, 'utf8-bom')],
  ['UTF-16', (text) => encodeText(text, 'utf16le')],
  ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['no last line end', (text) => Buffer.from(text.trimEnd())],
  ['spaces that end lines', (text) => Buffer.from(text.replaceAll('\n', ' \n'))],
])('with %s, in a folder with an odd name', ([, saved]) => {
  const open = () =>
    gated(
      { [`${FOLDER}/rulehold.yaml`]: saved(POLICY), [`${FOLDER}/CLAUDE.md`]: saved(RULES) },
      { cwd: FOLDER, git: [FOLDER] },
    );

  test('controls and locks hold, and no more', async () => {
    const box = open();
    const replacing = (old_string) => box.tool('Edit', { file_path: 'CLAUDE.md', old_string, new_string: 'x' });
    const calls = [box.bash('touch café/a'), box.bash('touch cafe/a'), replacing('Never'), replacing('brief')];
    const decisions = await Promise.all(calls.map((call) => box.judge(call)));
    expect(decisions.map(({ control, verdict }) => control ?? verdict)).toEqual([
      'frozen',
      'pass',
      'locked:hard',
      'pass',
    ]);
  });

  test('order sync keeps every other byte', async () => {
    const { run, machine, at } = open();
    await run(['order', 'sync', '--yes']);
    const bytes = machine.fs.read(at(`${FOLDER}/CLAUDE.md`));
    expect(bytes.subarray(3 - saved(RULES).length)).toEqual(saved(RULES).subarray(3));
    expect(decodeText(bytes)).toMatch(/^<!-- rulehold:order -->/);
  });
});

test.for([
  ['latin1', 'rulehold.yaml:5: This value is not valid UTF-8.'],
  ['utf16le', 'rulehold.yaml:1: It holds binary data, or is UTF-16 without a byte order mark.'],
])('a policy in bare %s is refused', async ([encoding, message]) => {
  const { run } = scratch({ 'repo/rulehold.yaml': Buffer.from(POLICY, encoding) });
  expect(await run(['order'])).toMatchObject({ status: 2, stderr: `rulehold: ${message} Save it as UTF-8.\n` });
});

test('a legacy encoding in a comment of a policy does no harm', async () => {
  const { run } = scratch({ 'repo/rulehold.yaml': Buffer.from('version: 1 # café\n', 'latin1') });
  expect((await run(['check'])).status).toBe(0);
});

test.for([
  ['latin1', [{ check: 'text-misread', locations: [{ file: 'CLAUDE.md', line: 3 }] }]],
  ['utf8', []],
])('check on instructions in %s', async ([encoding, findings]) => {
  const { json } = scratch({ 'repo/CLAUDE.md': Buffer.from(RULES, encoding) });
  expect((await json(['check'])).findings).toMatchObject(findings);
});

test.for([
  ['café/**', 'NFC', 'NFD'],
  ['café/**', 'NFD', 'NFC'],
  ['**/café/*', 'NFC', 'NFD'],
  ['**/café/*', 'NFD', 'NFC'],
])('a control on %s in %s holds for a path in %s', async ([glob, written, used]) => {
  const box = gated({ 'repo/rulehold.yaml': policyOf({ id: 'a', deny: { write: glob.normalize(written) } }) });
  const command = 'touch café/a'.normalize(used);
  expect(await box.refused([command, 'touch cafe/a'])).toEqual([command]);
});

test('audit shows a time that has an offset in UTC', async () => {
  const content = [{ type: 'tool_use', id: '1', name: 'Bash', input: { command: 'git push' } }];
  const record = {
    sessionId: 'a',
    type: 'assistant',
    cwd: '{{ROOT}}/repo',
    timestamp: '2026-03-01T15:30:00+05:30',
    message: { content },
  };
  const { stdout } = await gated({ 'repo/a.jsonl': JSON.stringify(record) }).run(['audit', 'a.jsonl']);
  expect(stdout).toContain('2026-03-01 10:00 UTC');
});

test.for([
  ['```json\n{}\n```\n', 'is not valid JSON (a Markdown code fence)'],
  ['{ “model”: "a" }', 'is not valid JSON (a curly quote)'],
  ['{ "model":\u00A0"a" }', 'is not valid JSON (a no-break space)'],
  ['{ "permission": { "bash": { "git push*": "Deny" } } }', 'gives the permission "bash" an unknown value'],
  ['{ "permission": { "edit": null } }', 'gives the permission "edit" an unknown value'],
])('OpenCode does not start on %j', async ([text, cause]) => {
  const { stdout } = await scratch({ 'repo/opencode.json': text }).run(['show', '--host', 'opencode']);
  expect(stdout.replace(/\s+/g, ' ')).toContain(`refuses to start, and so sends nothing: this file ${cause}.`);
});

test.for(['GATE', 'gate.', 'ｇａｔｅ'])('trial report warns of the arm %s beside gate', async (arm) => {
  const { json } = scratch({ 'repo/a.csv': `arm,copied\ngate,1\n${arm},0\n` });
  expect((await json(['trial', 'report', 'a.csv'])).warnings.map(({ id }) => id)).toContain('similar-arms');
});

test('a run record of an arm that the plan lacks is refused', async () => {
  const { run, args, read, write, at } = withFakeAgent('echo work > work.txt');
  await run(['probe', '--runs', '1', '--no-record', ...args]);
  write({ 'records/runs.jsonl': read('records/runs.jsonl').replace('"arm":"plain"', '"arm":"Plain"') });
  expect((await run(['probe', 'report', at('records')])).stderr).toContain(
    'runs.jsonl:1: The plan has no arm "Plain".',
  );
});
