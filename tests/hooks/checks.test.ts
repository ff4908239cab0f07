import { describe, expect, test } from 'vitest';
import { HOOK_CHECKS } from '../../src/checks/hooks/index.ts';
import { scratch } from '../support/scratch.ts';
import { casesIn, echo, grouped, json, NO_PUSH } from './support.ts';

const ONLY = HOOK_CHECKS.flatMap(({ id }) => ['--only', id]);

async function findingsIn(files, options, ...args) {
  const { findings } = await scratch(files, options).json(['check', ...ONLY, ...args]);
  return findings.map(({ check }) => check);
}

const claude = (...group) => ({ 'repo/.claude/settings.json': json(grouped(...group)) });
const script = (event, name, text, ending = '') => ({
  ...claude(event, 'Bash', `${name.endsWith('.py') ? 'python3 ' : ''}"$CLAUDE_PROJECT_DIR"/${name}${ending}`),
  [`repo/${name}`]: name.endsWith('.sh') ? `#!/bin/bash\n${text}\n` : `${text}\n`,
});

describe('guard-cannot-block, on calls recorded from the real host', () => {
  const cases = casesIn('claude');
  const isFound = async ({ files, cwd, git }) =>
    (await findingsIn(files, { cwd, git }, '--host', 'claude')).includes('guard-cannot-block');

  test('is silent on every answer that did block', async () => {
    const blocked = cases.filter(
      ({ id, seen }) => seen.outcome === 'blocked' && /^(exit|json|closed|or|two|prompt)-/.test(id),
    );
    const found = [];
    for (const recorded of blocked) if (await isFound(recorded)) found.push(recorded.id);
    expect([found, blocked.length > 15]).toEqual([[], true]);
  });

  test.each(
    `exit-1 async closed-async closed-wrong-nesting json-decision-deny json-permission-block json-wrong-nesting
     json-no-event-name json-wrong-event-name json-junk-before json-junk-after json-on-stderr json-continue-false
     post-exit-2 post-json-block`.split(/\s+/),
  )('finds %s', async (id) => expect(await isFound(cases.find((recorded) => recorded.id === id))).toBe(true));
});

const DENY = {
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' },
};
const gemini = (handler) => ({
  'repo/.gemini/settings.json': json(grouped('BeforeTool', 'run_shell_command', handler)),
});
const codex = (handler) => ({
  'repo/AGENTS.md': '',
  'etc/codex/hooks.json': json(grouped('PreToolUse', 'Bash', handler)),
});
const writeGuard = (more) => ({
  'repo/.claude/settings.json': json({
    ...grouped('PreToolUse', 'Edit|Write', 'grep -q secrets.json && exit 2; exit 0'),
    ...more,
  }),
});

// Each row is a fault, then a near miss that must give no finding at all.
test.each([
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.py', 'if bad:\n    sys.exit("Use uv.")'),
    script('PreToolUse', 'a.py', 'except ValueError:\n    sys.exit(1)'),
  ],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.sh', 'if a; then\n  exit 2\nfi\nif b; then\n  echo "BLOCKED: rm" >&2\n  exit 1\nfi'),
    script('PreToolUse', 'a.sh', 'if a; then\n  exit 2\nfi\nif b; then\n  echo "Slow command" >&2\n  exit 1\nfi'),
  ],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.sh', 'exit 2', ' || true'),
    script('PreToolUse', 'a.sh', 'exit 1', ' || exit 2'),
  ],
  ['guard-cannot-block', script('PreToolUse', 'a.sh', 'exit 1'), script('PreToolUse', 'a.sh', '# exit 1\nexit $code')],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.sh', `echo Checking\n${echo(DENY)}`),
    script('PreToolUse', 'a.sh', `echo Checking >&2\n${echo(DENY)}`),
  ],
  [
    'guard-cannot-block',
    script('PostToolUse', 'a.sh', 'grep -q push && echo "Pushing is forbidden" >&2 && exit 2'),
    script('PostToolUse', 'a.sh', 'npm run lint || { echo "Blocked" >&2; exit 2; }'),
  ],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.sh', 'REFUSE=1\nif a; then exit "$REFUSE"; fi'),
    script('PreToolUse', 'a.sh', 'REFUSE=1\nif a; then REFUSE=2; fi\nexit "$REFUSE"'),
  ],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.py', 'def main():\n    if bad:\n        return 1\n    return 0\nsys.exit(main())'),
    script('PreToolUse', 'a.py', 'def count():\n    return 1\ndef main():\n    return 2\nsys.exit(main())'),
  ],
  ['guard-cannot-block', script('PreToolUse', 'a.sh', echo({ block: true })), script('PreToolUse', 'a.sh', echo(DENY))],
  ['guard-cannot-block', gemini(echo(DENY)), gemini(`${echo(DENY)}; ${echo({ decision: 'deny' })}`)],
  ['guard-cannot-block', codex('grep -q push && echo No && exit 2'), codex('grep -q push && echo No >&2 && exit 2')],
  ['hook-never-fires', claude('PreToolUse', 'mcp__github', 'true'), claude('PreToolUse', 'mcp__github__merge', 'true')],
  [
    'guard-cannot-block',
    script('PreToolUse', 'a.py', '"""Refuses with\nexit 2."""\nsys.exit(1)  # not exit 2'),
    script('PreToolUse', 'a.py', '"""Never\nexit 1."""\nsys.exit(0)  # not exit 1'),
  ],
  ['hook-never-fires', { 'repo/.claude/settings.json': json({ hooks: { Stop: 'true' } }) }, claude('Stop', '', 'true')],
  ['hook-never-fires', claude('PreToolUse', 'MultiEdit', 'true'), claude('PreToolUse', 'SomeNewTool', 'true')],
  ['hook-never-fires', { 'repo/.gemini/settings.json': json(grouped('BeforeTool', 'Bash', 'true')) }, gemini('true')],
  [
    'hook-script-broken',
    claude('Stop', '', 'node "$CLAUDE_PROJECT_DIR"/tools/a.js'),
    claude('Stop', '', 'node "$CLAUDE_PROJECT_DIR"/dist/a.js'),
  ],
  ['hook-script-broken', claude('Stop', '', '~/a.sh'), claude('Stop', '', '[ -x ~/a.sh ] && ~/a.sh')],
  [
    'hook-script-broken',
    { ...script('Stop', 'a.sh', ''), 'repo/a.sh': '#!/bin/sh\r\n' },
    script('Stop', 'a.py', 'pass\r'),
  ],
  [
    'hook-script-relative',
    { ...claude('Stop', '', './a.sh'), 'repo/a.sh': '' },
    { ...claude('Stop', '', 'cd "$CLAUDE_PROJECT_DIR" && ./a.sh'), 'repo/a.sh': '' },
  ],
  ['hook-needs-bash', claude('Stop', '', 'cat <<< a'), claude('Stop', '', "grep '[[:space:]]' a")],
  ['hook-timeout-unit', gemini({ command: 'true', timeout: 30 }), gemini({ command: 'true', timeout: 30_000 })],
  [
    'hook-timeout-unit',
    claude('Stop', '', { command: 'true', timeout: 30_000 }),
    claude('Stop', '', { command: 'true', timeout: 1800 }),
  ],
  [
    'stop-hook-can-loop',
    claude('Stop', '', echo({ decision: 'block', reason: 'Go on.' })),
    claude('Stop', '', 'npm test'),
  ],
  ['write-guard-misses-shell', writeGuard(), writeGuard({ permissions: { deny: ['Edit(secrets.json)'] } })],
  [
    'deny-rule-ignored',
    { 'repo/.claude/settings.json': json({ permissions: { deny: ['Write(a)', 'Edit(b)'] } }) },
    { 'repo/.claude/settings.json': json({ permissions: { deny: ['Write(a)', 'Edit(a)'] } }) },
  ],
])('%s %#', async (check, fault, nearMiss) => {
  expect([await findingsIn(fault), await findingsIn(nearMiss)]).toEqual([[check], []]);
});

test('a finding leads to the line of the script', async () => {
  const { findings } = await scratch(script('PreToolUse', 'a.sh', 'echo No >&2\nexit 1')).json(['check', ...ONLY]);
  expect(findings.map(({ locations }) => locations.map(({ file, line }) => `${file}:${line}`))).toEqual([
    ['a.sh:3', '.claude/settings.json:9'],
  ]);
});

test('the hooks that install writes give no finding', async () => {
  const place = scratch({ 'repo/rulehold.yaml': NO_PUSH });
  await place.json([
    'install',
    '--yes',
    ...['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'].flatMap((host) => ['--host', host]),
  ]);
  expect((await place.json(['check', ...ONLY])).findings).toEqual([]);
});
