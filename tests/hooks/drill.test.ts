import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { textFitting } from '../../src/measure/drill/samples.ts';
import { scratch } from '../support/scratch.ts';
import { echo, grouped, json, NO_PUSH } from './support.ts';

const policyOf = (...controls) => `version: 1\ncontrols:\n${controls.map((control) => `  - ${control}\n`).join('')}`;

async function installed(policy, files = {}) {
  const place = scratch({ 'repo/rulehold.yaml': policy, ...files });
  await place.json(['install', '--yes', '--host', 'claude']);
  return place;
}

test('each kind of control gets a refusal and a near miss, and no call is made', async () => {
  const place = await installed(
    policyOf(
      '{ id: no-push, in: runner, deny: { command: git push } }',
      '{ id: frozen, mode: ask, deny: { write: "db/**/*.sql" } }',
      '{ id: keys, deny: { content: { regex: "AKIA[0-9A-Z]{4}" } } }',
      '{ id: no-log, mode: log, deny: { content: { files: "src/**", pattern: "console.log($$$)" } } }',
      '{ id: merge, deny: { tool: mcp__git__merge, arguments: { to.branch: "^main$" } } }',
    ),
  );
  const { status, stdout } = await place.run(['drill']);
  expect(stdout).toMatchInlineSnapshot(`
    "no-push  rulehold.yaml:3, as in runner
      ok   refused  git push
      ok   passed   echo 'git push'
    frozen  rulehold.yaml:4
      ok   asked    write db/drill.sql
      ok   asked    echo drill > db/drill.sql
      ok   passed   write db/drill.sql.drill
    keys  rulehold.yaml:5
      ok   refused  write drill.txt: AKIA0000
      ok   passed   write drill.txt: AKIA000
    no-log  rulehold.yaml:6
      ok   logged   write src/drill.ts: console.log(drill)
      ok   passed   write src/drill.ts: drill
    merge  rulehold.yaml:7
      ok   refused  mcp__git__merge {"to":{"branch":"main"}}
      ok   passed   mcp__git__merge {}

    The installed hook
      Claude Code  refused one call and passed another

    Passed: 5 of 5 controls held.
    "
  `);
  expect([status, place.exists('repo/db'), place.exists('home/.local/state/rulehold/log')]).toEqual([0, false, false]);
});

describe('a drill fails', () => {
  const ending = async (place, ...args) => {
    const { status, stdout } = await place.run(['drill', ...args]);
    return [status, stdout.replace(/\s+/g, ' ')];
  };

  test.each([
    [
      'on an example that gets through',
      '{ id: a, deny: { command: git push }, examples: { refuse: git pull } }',
      'FAIL passed git pull',
    ],
    [
      'on a near miss that is refused',
      '{ id: a, deny: { command: git }, examples: { pass: git status } }',
      'FAIL refused git status',
    ],
    ['on a linter that cannot run', '{ id: a, lint: { command: "no-such-linter", files: "*.py" } }', 'FAIL error'],
    ['if nothing can be derived', '{ id: a, deny: { content: { regex: "(?<=ab)c" } } }', 'no control was exercised'],
  ])('%s', async (_, control, words) => {
    expect(await ending(await installed(policyOf(control)))).toEqual([1, expect.stringContaining(words)]);
  });

  test('without a control', async () => {
    expect(await ending(scratch())).toEqual([1, expect.stringContaining('nothing was exercised')]);
  });

  test('without an installed gate', async () => {
    expect(await ending(scratch({ 'repo/rulehold.yaml': NO_PUSH }))).toEqual([
      1,
      expect.stringContaining('Failed: the gate is not installed'),
    ]);
  });

  test('on an installed hook that lets everything through', async () => {
    const place = await installed(NO_PUSH);
    const launcher = 'home/.local/share/rulehold/bin/rulehold';
    fs.writeFileSync(place.at(launcher), place.read(launcher).replace('\n', '\nexit 0\n'));
    expect(await ending(place)).toEqual([1, expect.stringContaining('The hook let a forbidden call through')]);
  });
});

test.each([
  [['drill', 'no-puhs'], 'Did you mean "no-push"?'],
  [['drill', '--call', '{"name":"Bash"'], '--call is not valid JSON'],
  [['drill', '--call', '{"name":"Bash","input":{}}'], 'The call has no text in "command"'],
  [['drill', '--command', 'git', 'push'], 'Put the whole call or command in quotes'],
  [['drill', '--live', '--host', 'claude'], 'there is no `claude` on the PATH'],
])('%j cannot run', async (args, message) => {
  const { status, stderr } = await scratch({ 'repo/rulehold.yaml': NO_PUSH }).run(args, { env: { PATH: '' } });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  String.raw`\bTODO\b`,
  String.raw`^(?:foo|bar)+\s*=\s+["'][^"']{3,}`,
  String.raw`sk-\w{8}(?!x)`,
  String.raw`a\.b?c*\(\d+\)`,
])('a text is found that fits %s', (regex) => expect(textFitting(regex)).toMatch(new RegExp(regex)));

test('a Stop control refuses what it requires, and lets pushed work go', async () => {
  const place = await installed(
    policyOf(
      '{ id: keep-work, in: runner, stop: { require: [committed, pushed] } }',
      '{ id: commit, mode: log, stop: { require: committed } }',
    ),
  );
  const { status, stdout } = await place.run(['drill']);
  expect(stdout).toMatchInlineSnapshot(`
    "keep-work  rulehold.yaml:3, as in runner
      ok   refused  stop with the work uncommitted
      ok   refused  stop with the work unpushed
      ok   passed   stop with the work pushed
    commit  rulehold.yaml:4
      ok   logged   stop with the work uncommitted
      ok   passed   stop with the work pushed

    The installed hook
      Claude Code  refused one call and passed another

    Passed: 2 of 2 controls held.
    "
  `);
  expect([status, place.exists('home/.local/state/rulehold/work')]).toEqual([0, false]);
});

describe('drill --command', () => {
  test('says what each hook and rule did, and which were skipped', async () => {
    const settings = {
      ...grouped('PreToolUse', 'Bash', 'echo Stop. >&2; exit 1'),
      permissions: { deny: ['Bash(git push *)', 'Write(a)'] },
    };
    const { status, stdout, stderr } = await scratch({ 'repo/.claude/settings.json': json(settings) }).run([
      'drill',
      '--command',
      'git push',
    ]);
    expect(stdout).toMatchInlineSnapshot(`
      "Claude Code would block this call.
      A permission rule refuses it.

        passes   .claude/settings.json:9
                 echo Stop. >&2; exit 1
                 The hook exited 1, which refuses nothing.
                 > Stop.
        refuses  .claude/settings.json:17
                 Bash(git push *)
                 The deny rule fits the call.
        skipped  .claude/settings.json:18
                 Claude Code ignores a path in a Write rule; Edit(path) covers every
                 edit tool.
      "
    `);
    expect([status, stderr]).toEqual([1, expect.stringContaining('This runs your Claude Code hooks')]);
  });

  test('names a settings file that cannot be read', async () => {
    const { outcome, notInForce } = await scratch({ 'repo/.claude/settings.json': 'oops' }).json([
      'drill',
      '--command',
      'ls',
    ]);
    expect([outcome, notInForce]).toEqual([
      'ran',
      [{ file: '.claude/settings.json', line: 1, why: expect.stringContaining('drops the whole file') }],
    ]);
  });

  const specific = (permissionDecision, permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
  });
  const ANSWERS = {
    'exit 2 with a reason': 'echo No. >&2; exit 2',
    'a silent exit 2': 'exit 2',
    'exit 1': 'echo No. >&2; exit 1',
    'exit 3': 'echo No. >&2; exit 3',
    'a nested deny': echo(specific('deny', 'No.')),
    'a nested deny without a reason': echo(specific('deny')),
    'a nested deny with another key': echo({ ...specific('deny', 'No.'), rule: 'a' }),
    'a flat deny': echo({ permissionDecision: 'deny', permissionDecisionReason: 'No.' }),
    'a block': echo({ decision: 'block', reason: 'No.' }),
    'text before a block': `echo hi; ${echo({ decision: 'block', reason: 'No.' })}`,
  };
  const FILES = {
    codex: (command) => ({ 'etc/codex/hooks.json': json(grouped('PreToolUse', 'Bash', command)) }),
    gemini: (command) => ({ 'repo/.gemini/settings.json': json(grouped('BeforeTool', 'shell', command)) }),
    copilot: (bash) => ({
      'home/.copilot/hooks/a.json': json({ version: 1, hooks: { preToolUse: [{ type: 'command', bash }] } }),
    }),
  };

  test.each([
    ['codex', ['exit 2 with a reason', 'a nested deny', 'a block']],
    ['gemini', ['exit 2 with a reason', 'exit 3', 'a block']],
    ['copilot', ['exit 2 with a reason', 'a silent exit 2', 'exit 1', 'exit 3', 'a flat deny']],
  ])('%s is blocked by exactly %j', async (host, expected) => {
    const place = scratch();
    const blocking = [];
    for (const [name, command] of Object.entries(ANSWERS)) {
      place.write(FILES[host](command));
      if ((await place.json(['drill', '--host', host, '--command', 'ls'])).outcome === 'blocked') blocking.push(name);
    }
    expect(blocking).toEqual(expected);
  });

  test.each([
    ['throw new Error("No.")', 'blocked', 'deny'],
    ['return false', 'ran', 'none'],
    ['syntax error here', 'ran', 'unknown'],
  ])('an OpenCode plugin that does %s', async (body, outcome, effect) => {
    const plugin = `export const P = async () => ({ 'tool.execute.before': async () => { ${body} } });\n`;
    const result = await scratch({ 'repo/.opencode/plugins/a.js': plugin }).json([
      'drill',
      '--host',
      'opencode',
      '--command',
      'ls',
    ]);
    expect([result.outcome, result.steps.map((step) => step.effect)]).toEqual([outcome, [effect]]);
  });
});
