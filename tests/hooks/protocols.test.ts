import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookSettingsPaths, protocolFor } from '../../src/hosts/protocols.ts';
import { scratch } from '../support/scratch.ts';
import { casesIn } from './support.ts';

const ROOT = path.resolve('/repo');
const at = (name) => path.join(ROOT, name);
const named = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, cwd: ROOT, tool_name, tool_input });
const parse = (host, payload) => protocolFor(host, payload).parse(payload, ROOT);

/** The text of each changed file after the call, by its name. */
function after(host, payload, files = {}) {
  const read = (file) => files[path.relative(ROOT, file)];
  const { changes } = parse(host, payload).call.action;
  return Object.fromEntries(changes.map(({ file, proposed }) => [path.relative(ROOT, file), proposed(read)]));
}

describe('recorded payloads', () => {
  const cases = casesIn('claude-payloads');
  const edits = cases.filter(
    ({ seen }) => typeof seen.file === 'string' && seen.stdin?.some((one) => one.tool_input?.file_path),
  );

  test.each(edits.map((recorded) => [recorded.id, recorded]))(
    '%s leaves the predicted file',
    (_, { seen, files, call }) => {
      const sent = seen.stdin.find(({ tool_name }) => tool_name === call.name);
      const payload = JSON.parse(JSON.stringify(sent).replaceAll('{{ROOT}}', ''));
      expect(Object.values(after('claude', payload, { 'a.txt': files['repo/a.txt'] }))).toEqual([seen.file]);
    },
  );

  test("every one is taken as Claude Code's own", () => {
    const payloads = cases.flatMap(({ seen }) => seen.stdin ?? []).filter((payload) => payload.hook_event_name);
    expect(new Set(payloads.map((payload) => parse('claude', payload).host))).toEqual(new Set(['claude']));
  });
});

test.each([
  ['claude', named('PreToolUse', 'Monitor', { command: 'ls' }), 'claude', ROOT],
  ['claude', { ...named('PreToolUse', 'Bash', { command: 'ls' }), timestamp: 't' }, 'copilot', ROOT],
  ['claude', { ...named('PreToolUse', 'Bash', { command: 'ls' }), timestamp: 't', tool_use_id: '1' }, 'claude', ROOT],
  ['claude', { ...named('preToolUse', 'Shell', { command: 'ls' }), cursor_version: '2' }, 'cursor', ROOT],
  ['codex', named('PreToolUse', 'Bash', { command: 'ls' }), 'codex', ROOT],
  [
    'gemini',
    { ...named('BeforeTool', 'run_shell_command', { command: 'ls', dir_path: 't' }), timestamp: 't' },
    'gemini',
    at('t'),
  ],
  ['copilot', { sessionId: 's', toolName: 'bash', toolArgs: '{"command":"ls"}' }, 'copilot', ROOT],
  ['opencode', named('tool.execute.before', 'bash', { command: 'ls', workdir: 't' }), 'opencode', at('t')],
  ['cursor', { hook_event_name: 'beforeShellExecution', command: 'ls', workspace_roots: [at('w')] }, 'cursor', at('w')],
])('a shell call to a hook for %s: %j', (installedFor, payload, host, cwd) => {
  expect(parse(installedFor, payload)).toMatchObject({
    host,
    moment: 'before-tool',
    call: { action: { kind: 'shell', command: 'ls', cwd } },
  });
});

test.each([
  [{ source: 'new', initialPrompt: 'hi' }, 'session-start'],
  [{ prompt: 'hi' }, 'prompt'],
  [{ toolName: 'view', toolArgs: {}, toolResult: {} }, 'after-tool'],
  [{ stopReason: 'end_turn' }, 'stop'],
  [{ reason: 'complete' }, 'other'],
])("Copilot's payload %j, which names no event, is a %s", (fields, moment) => {
  expect(parse('copilot', { sessionId: 's', ...fields }).moment).toBe(moment);
});

test('a tool that is not known to be harmless may change something', () => {
  const kinds = ['Read', 'mcp__db__drop', 'constructor'].map(
    (tool) => parse('claude', named('PreToolUse', tool, {})).call.action.kind,
  );
  expect(kinds).toEqual(['read', 'other', 'other']);
});

test.each([
  [{}, 'names no event'],
  [named('PreToolUse', 'Bash', { command: 1 }), 'no text in "command"'],
  [named('PreToolUse', 'Write', 'text'), 'no object in "tool_input"'],
])('the payload %j is rejected', (payload, message) => {
  expect(() => parse('claude', payload)).toThrow(message);
});

describe('a patch', () => {
  const patched = (body, files) =>
    after('codex', named('PreToolUse', 'apply_patch', { command: `*** Begin Patch\n${body}\n*** End Patch\n` }), files);

  test('adds, deletes and moves', () => {
    const body = '*** Add File: new\n+hi\n*** Delete File: gone\n*** Update File: a\n*** Move to: b\n@@\n-one\n+1';
    expect(patched(body, { gone: '', a: 'one\ntwo' })).toEqual({
      new: 'hi\n',
      gone: undefined,
      a: undefined,
      b: '1\ntwo\n',
    });
  });

  test('finds its place by the line after @@, by the end of the file, and apart from spaces', () => {
    const files = { a: 'x\nmark\nx  \nx\n' };
    expect(patched('*** Update File: a\n@@ mark\n-x\n+y', files)).toEqual({ a: 'x\nmark\nx  \ny\n' });
    expect(patched('*** Update File: a\n@@\n-x\n+y\n*** End of File', files)).toEqual({ a: 'x\nmark\nx  \ny\n' });
    expect(patched('*** Update File: a\n@@\n-mark\n-x\n+y', files)).toEqual({ a: 'x\ny\nx\n' });
  });

  test('sees an indented header, but not one in a line of context', () => {
    expect(Object.keys(patched('*** Add File: a\n+1\n  *** Add File: b\n+2'))).toEqual(['a', 'b']);
    expect(patched('*** Update File: a\n@@\n *** Add File: b\n+2', { a: '*** Add File: b\n' })).toEqual({
      a: '*** Add File: b\n2\n',
    });
  });

  test('builds on its own earlier sections', () => {
    expect(patched('*** Add File: a\n+1\n*** Update File: a\n@@\n-1\n+2')).toEqual({ a: '2\n' });
  });

  test('that does not apply has no result', () => {
    expect(() => patched('*** Update File: a\n@@\n-absent\n+y', { a: 'x\n' })).toThrow('are not in the file');
  });

  test('reaches a Claude hook in Copilot as bare text', () => {
    const payload = {
      ...named('PreToolUse', 'Edit', '*** Begin Patch\n*** Add File: p\n+hi\n*** End Patch\n'),
      timestamp: 't',
    };
    expect(after('claude', payload)).toEqual({ p: 'hi\n' });
  });
});

describe('a reply', () => {
  const heard = (host, moment, decision) => {
    const { exitCode, stdout, stderr } = protocolFor(host).reply(moment, decision);
    return [exitCode, stdout && JSON.parse(stdout), stderr];
  };
  const permission = (permissionDecision) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.' },
  });

  test.each([
    ['claude', [2, permission('deny'), 'No.\n']],
    ['codex', [2, '', 'No.\n']],
    ['gemini', [0, { decision: 'deny', reason: 'No.' }, '']],
    ['copilot', [0, { permissionDecision: 'deny', permissionDecisionReason: 'No.' }, '']],
    ['opencode', [0, { refusal: 'No.' }, '']],
    ['cursor', [2, { permission: 'deny', agent_message: 'No.', user_message: 'No.' }, '']],
  ])('to %s refuses in its own way, asks only if it can, and grants nothing', (host, refusal) => {
    expect(heard(host, 'before-tool', { verdict: 'deny', message: 'No.' })).toEqual(refusal);
    expect(heard(host, 'before-tool', { verdict: 'ask', message: 'No.' })).toEqual(
      host === 'claude' ? [0, permission('ask'), ''] : refusal,
    );
    expect(heard(host, 'before-tool', { verdict: 'pass' })).toEqual([0, host === 'cursor' ? {} : '', '']);
  });

  test('never refuses without a reason, which Codex would ignore', () => {
    expect(heard('codex', 'before-tool', { verdict: 'deny' })).toEqual([2, '', 'Refused by rulehold.\n']);
  });
});

test('the protected paths cover each folder up to the root, and a moved home', () => {
  const place = scratch({}, { cwd: 'repo/web', env: { CODEX_HOME: '{{ROOT}}/elsewhere' } });
  const paths = hookSettingsPaths(place.machine, place.at('repo'));
  const wanted = [
    'repo/web/.claude/settings.json',
    'repo/.github/hooks',
    'elsewhere/config.toml',
    'home/.local/share/rulehold/bin/rulehold',
  ];
  expect(paths).toEqual(expect.arrayContaining(wanted.map(place.at)));
  expect(paths).not.toContain(place.at('repo/.claude'));
});
