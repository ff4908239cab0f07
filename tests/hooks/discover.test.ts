import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { gateStatus } from '../../src/hosts/hooks/gate-status.ts';
import { scriptsOf } from '../../src/hosts/hooks/scripts.ts';
import { hostById } from '../../src/hosts/registry.ts';
import { scratch } from '../support/scratch.ts';
import { grouped, json } from './support.ts';

function found(host, files, options) {
  const place = scratch(files, options);
  const { hooks, permissions, omitted } = hostById(host).hooks.discover(place.machine);
  const line = (item, ...words) => [item.layer, ...words, item.cause].filter(Boolean).join(' ');
  return [
    ...hooks.map((hook) => line(hook, hook.event, hook.action, hook.borrowedFrom && 'borrowed')),
    ...permissions.map((rule) => line(rule, rule.effect, rule.rule)),
    ...omitted.map(({ file, reason }) => `${path.basename(file)} ${reason}`),
  ];
}

const pre = (command, more) => json({ ...grouped('PreToolUse', 'Bash', command), ...more });

describe('Claude Code', () => {
  const LAYERS = {
    'etc/claude-code/managed-settings.json': pre('m'),
    'home/.claude/settings.json': pre('u'),
    'repo/.claude/settings.json': pre('p', { permissions: { deny: ['Edit(a)', 'Write(b)'] } }),
  };

  test('gives each hook and rule its layer and line', async () => {
    const { stacks } = await scratch({ 'repo/.claude/settings.json': LAYERS['repo/.claude/settings.json'] }).json([
      'show',
      '--host',
      'claude',
    ]);
    const file = '.claude/settings.json';
    expect(stacks[0].hooks).toEqual([
      {
        file,
        line: 9,
        layer: 'project',
        event: 'PreToolUse',
        moment: 'before-tool',
        matcher: 'Bash',
        type: 'command',
        action: 'p',
      },
    ]);
    expect(stacks[0].permissions.map(({ line, cause }) => [line, cause])).toEqual([
      [17, undefined],
      [18, 'no-match'],
    ]);
  });

  test('disableAllHooks leaves the managed hooks and every rule', () => {
    expect(found('claude', { ...LAYERS, 'repo/.claude/settings.local.json': json({ disableAllHooks: true }) })).toEqual(
      [
        'user PreToolUse u switched-off',
        'project PreToolUse p switched-off',
        'managed PreToolUse m',
        'project deny Edit(a)',
        'project deny Write(b) no-match',
      ],
    );
  });

  test("in a subfolder the root's hooks are lost, unless the local settings repeat them", () => {
    const shared = { 'repo/.claude/settings.json': pre('p') };
    expect(found('claude', shared, { cwd: 'repo/web' })).toEqual([
      'project PreToolUse p file-ignored',
      'settings.json outside-start',
    ]);
    expect(found('claude', { ...shared, 'repo/.claude/settings.local.json': pre('p') }, { cwd: 'repo/web' })).toEqual([
      'local PreToolUse p',
    ]);
  });
});

describe('Codex', () => {
  const HOOKS = json(grouped('PreToolUse', 'Bash', { command: '/repo/hook.sh', timeout: 5 }));
  const TRUST = '[projects."{{ROOT}}/repo"]\ntrust_level = "trusted"\n';
  const reviewed = (hash) =>
    `${TRUST}[hooks.state."{{ROOT}}/repo/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:${hash}"\n`;
  const HASH = '35e995255e3e16e3ed9bad0d53c523d8d1a12800e8b028ac834def192574b5b9';

  test.each([
    ['', ' untrusted'],
    [TRUST, ' unreviewed'],
    [reviewed('0'), ' unreviewed'],
    [reviewed(HASH), ''],
    [`${reviewed(HASH)}enabled = false\n`, ' switched-off'],
    [`${reviewed(HASH)}[features]\nhooks = false\n`, ' switched-off'],
  ])('a project hook under the config %j is%s', (config, cause) => {
    expect(found('codex', { 'repo/.codex/hooks.json': HOOKS, 'home/.codex/config.toml': config })).toEqual([
      `project PreToolUse /repo/hook.sh${cause}`,
    ]);
  });

  test('a managed hook needs no review, and an unknown key drops its file', () => {
    expect(found('codex', { 'etc/codex/hooks.json': pre('m') })).toEqual(['managed PreToolUse m']);
    expect(found('codex', { 'etc/codex/hooks.json': pre('m', { version: 1 }) })).toEqual([
      'managed PreToolUse m file-ignored',
      'hooks.json settings-dropped',
    ]);
  });

  test('reads prefix rules', () => {
    const rules =
      '# prefix_rule(pattern=["no"])\nprefix_rule(\n  pattern = ["git", [\'push\', "pull"]],\n  decision = "forbidden",\n)\nprefix_rule(pattern=["ls"])\n';
    expect(found('codex', { 'home/.codex/rules/default.rules': rules })).toEqual([
      'user deny git push|pull',
      'user allow ls',
    ]);
  });
});

test('Gemini CLI: disabled hooks, extensions, and settings that count only in their own folder', () => {
  const before = (command, more) => json({ ...grouped('BeforeTool', undefined, command), ...more });
  const files = {
    'home/.gemini/settings.json': before('u', { hooksConfig: { disabled: ['u'] }, tools: { exclude: ['web_fetch'] } }),
    'home/.gemini/extensions/x/gemini-extension.json': json({ name: 'x', version: '1' }),
    'home/.gemini/extensions/x/hooks/hooks.json': before('x'),
    'repo/.gemini/settings.json': before('p'),
  };
  expect(found('gemini', files)).toEqual([
    'user BeforeTool u switched-off',
    'project BeforeTool p',
    'user BeforeTool x',
    'user deny web_fetch',
  ]);
  expect(found('gemini', files, { cwd: 'repo/web' })).toContain('project BeforeTool p file-ignored');
});

test("Copilot CLI runs the project's Claude hooks, but not the user's, and only in a trusted folder", () => {
  const files = {
    'repo/.github/hooks/a.json': json({ version: 1, hooks: { preToolUse: [{ type: 'command', bash: 'own' }] } }),
    'repo/.claude/settings.json': pre('p'),
    'home/.claude/settings.json': pre('u'),
  };
  expect(found('copilot', files, { env: { COPILOT_ALLOW_ALL: 'true' } })).toEqual([
    'project preToolUse own',
    'project PreToolUse p borrowed',
  ]);
  expect(found('copilot', files)).toEqual([
    'project preToolUse own untrusted',
    'project PreToolUse p borrowed untrusted',
  ]);
});

test('OpenCode loads .js plugins and not .mjs ones', () => {
  const plugin = "export const P = async () => ({ 'tool.execute.before': async () => {} });\n";
  const files = {
    'repo/.opencode/plugins/a.js': plugin,
    'repo/.opencode/plugins/b.mjs': plugin,
    'repo/opencode.json': json({ permission: { bash: { 'git push *': 'deny' }, edit: 'ask' } }),
  };
  expect(found('opencode', files)).toEqual([
    'project tool.execute.before a.js',
    'project tool.execute.before b.mjs file-ignored',
    'project deny bash(git push *)',
    'project ask edit',
  ]);
});

test("Cursor tries a shell event's matcher on the command, and a tool event's on the tool", () => {
  const hooks = {
    beforeShellExecution: [{ command: 'a', matcher: 'bash' }],
    preToolUse: [{ command: 'b', matcher: 'bash' }],
  };
  expect(found('cursor', { 'repo/.cursor/hooks.json': json({ version: 1, hooks }) })).toEqual([
    'project beforeShellExecution a',
    'project preToolUse b no-match',
  ]);
});

describe("the gate's status", () => {
  const GATE = '/opt/rulehold/dist/rulehold.cjs hook --host claude';
  const statusOf = (settings, moment) =>
    gateStatus(hostById('claude'), scratch({ 'repo/.claude/settings.json': json(settings) }).machine, moment);

  test.each([
    [grouped('PreToolUse', '*', GATE), undefined],
    [grouped('PreToolUse', '*', 'other hook --host claude'), 'The gate is not installed in Claude Code.'],
    [grouped('PreToolUse', 'Bash', GATE), "The hook's matcher leaves out Write and Edit."],
    [grouped('PreToolUse', '*', { command: GATE, async: true }), expect.stringContaining('async')],
    [{ ...grouped('PreToolUse', '*', GATE), disableAllHooks: true }, 'The project settings set disableAllHooks.'],
  ])('under %j', (settings, why) => {
    const { live, why: given } = statusOf(settings);
    expect([live, given]).toEqual([why === undefined, why]);
  });

  test('is for one moment', () => {
    expect(statusOf(grouped('PreToolUse', '*', GATE), 'stop').live).toBe(false);
  });
});

test.each([
  ['"$CLAUDE_PROJECT_DIR"/a.sh --flag', ['repo/a.sh text']],
  ['cd "${CLAUDE_PROJECT_DIR:-.}/sub" && python3 -u b.py | ~/c', ['repo/sub/b.py', 'home/c']],
  ['FOO=1 uv run --script x.py', ['repo/x.py relative']],
  ['bash "$(git rev-parse --show-toplevel)/a.sh"', ['repo/a.sh text']],
  ['$OTHER/a.sh; python3 -m pkg.py; npx prettier --write src/a.js; bash -c "echo ./a.sh"', []],
])('the scripts of %s', (command, expected) => {
  const place = scratch({ 'repo/.claude/settings.json': pre(command), 'repo/a.sh': 'text' });
  const host = hostById('claude');
  const scripts = scriptsOf(host, place.machine, host.hooks.discover(place.machine).hooks[0]);
  const described = scripts.map(({ file, text, relative }) => [
    path.relative(place.root, file),
    text,
    relative && 'relative',
  ]);
  expect(described.map((words) => words.filter(Boolean).join(' '))).toEqual(expected);
});
