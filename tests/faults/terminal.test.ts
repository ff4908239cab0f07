import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { BIN, scratch } from '../support/scratch.ts';

// Hidden text, a bell, a one-byte escape, a line that overwrites itself, and a change of direction.
const MARKS = '\u001B[8m\u0007\u009B2J\b\u202E';
const CONTROL = /^.*(?![\n\t])[\p{Cc}\u202E].*$/gmu;
const NAME = process.platform === 'win32' ? 'odd\u202E' : `odd${MARKS}`;
const MEMORIES = 'home/.claude/projects/{{SLUG:repo}}/memory';
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const POLICY = {
  version: 1,
  order: [
    { tier: 'hard', from: `CLAUDE.md#Hard ${MARKS}`, locked: true },
    { tier: 'project' },
    { tier: 'memory', newestWins: true },
    { tier: 'hook-message' },
  ],
  scenarios: [
    {
      name: MARKS,
      directives: [
        { tier: 'hard', says: `A ${MARKS}` },
        { tier: 'project', says: `B ${MARKS}` },
      ],
      winner: 'project',
    },
  ],
  controls: [
    { id: 'no-push', deny: { command: 'git push' }, message: `No ${MARKS}.`, owner: `the ${MARKS}` },
    { id: 'frozen', deny: { write: `odd*/**` }, backs: `CLAUDE.md#Gone ${MARKS}` },
  ],
};
const HOOK = { type: 'command', command: `echo "Run git push ${MARKS} now." >&2; exit 2` };
const SAID = { sessionId: MARKS, cwd: '{{ROOT}}/repo', timestamp: '2026-03-01T10:00:00.000Z' };
const CALL = { type: 'tool_use', id: '1', name: 'Bash', input: { command: `git push '${MARKS}'` } };

const FILES = {
  'repo/rulehold.yaml': stringify(POLICY),
  'repo/CLAUDE.md': `# Hard ${MARKS}\n\n- Never push. ${MARKS}\n\n# More\n\n- Use pnpm. ${MARKS}\n- Never run \`rm ${MARKS}\`.\n\n@import ./${NAME}/CLAUDE.md\n\n@gone${MARKS}.md\n`,
  [`repo/${NAME}/CLAUDE.md`]: `- Use npm. ${MARKS}\n`,
  [`repo/.claude/rules/${NAME}.md`]: `---\npaths: ${JSON.stringify(`${MARKS}/**`)}\n---\nAlways push. ${MARKS}\n`,
  'repo/.claude/settings.json': JSON.stringify({
    permissions: { deny: [`Bash(${MARKS})`] },
    hooks: { Stop: [{ hooks: [HOOK] }], PreToolUse: [{ matcher: `Bash|${MARKS}`, hooks: [HOOK] }], [MARKS]: [] },
  }),
  [`${MEMORIES}/MEMORY.md`]: `- [Old](old.md)\n- [New](${NAME}.md)\n`,
  [`${MEMORIES}/old.md`]: `---\ndate: 2024-01-01\n---\nUse npm. ${MARKS}\n`,
  [`${MEMORIES}/${NAME}.md`]: `---\ndate: 2024-02-01\n---\nUse pnpm. ${MARKS}\n`,
  'repo/session.jsonl': lines(
    { ...SAID, type: 'user', message: { content: `Stop hook feedback:\n[${MARKS}]: Run git push ${MARKS} now.` } },
    { ...SAID, type: 'assistant', message: { content: [CALL] } },
    { ...SAID, type: MARKS },
  ),
  'repo/runs.csv': `arm,fixture,kind,copied\na${MARKS},${MARKS},${MARKS},1\nb,${MARKS},x,0\n`,
  'repo/trials/trial.yaml': JSON.stringify({ version: 1, [MARKS]: 1 }),
  'repo/agent.sh': `#!/bin/sh\necho '${MARKS}' | tee '${NAME}.txt' >&2\nexit 3\n`,
};
const COMMITTED = {
  gitSteps: [
    ['-C', 'repo', 'add', '--all'],
    ['-C', 'repo', 'commit', '-qm', MARKS],
  ],
};

const REPORTS = [
  'show',
  'show --rules',
  'why push',
  'check',
  'order',
  'order test',
  'order memories',
  'order pasted',
  'order resolve CLAUDE.md:3 CLAUDE.md:7',
  'order sync --dry-run',
  'order amend',
  'init --dry-run',
  'install --host claude --yes',
  'wrap --host claude --yes',
  'unwrap --yes',
  'uninstall --yes',
  `move CLAUDE.md:7 --to ${NAME} --dry-run`,
  'enforce',
  'drill',
  'drill --host claude --command ls',
  'audit session.jsonl',
  'trust --yes',
  'ui --out page.html',
  'trial init cast --dry-run',
  'trial report runs.csv',
];
const OTHERS = [
  'show --text',
  'check --fix --dry-run',
  'check --format github',
  'check --format sarif',
  'enforce --format github',
  'trial report runs.csv --format markdown',
  'trial report runs.csv --format csv',
  'trial report runs.csv --format svg',
];
const FAILING = ['trial validate', `show --host ${MARKS}`, `-C ${NAME}/gone`, `--${MARKS}`];

test.skipIf(process.platform === 'win32')('under NO_COLOR, no command prints a control character', async () => {
  const box = scratch(FILES, { ...COMMITTED, env: { NO_COLOR: '1', FORCE_COLOR: '1' } });
  box.write({ [`repo/${NAME}/new.txt`]: '' });
  const probe = `probe --command {{AGENT}} --runs 1 --from CLAUDE.md:7 --prompt Go --detect reply:x --no-record --yes`;
  const commands = [...REPORTS.flatMap((one) => [one, `${one} --format json`]), ...OTHERS, probe, ...FAILING];
  for (const command of commands) {
    const args = command.split(' ').map((word) => word.replace('{{AGENT}}', './agent.sh {prompt}'));
    const { status, stdout, stderr } = await box.run(args, { input: `Look ${MARKS}:\n\n> Push ${MARKS}\n` });
    expect.soft(`${stdout}${stderr}`.match(CONTROL), command).toBeNull();
    expect.soft(status === 2, `${command}: ${stderr}`).toBe(FAILING.includes(command));
  }
});

// With `--format json` the diff goes to standard error, so this writes to both pipes before it edits.
test('a command whose readers have left finishes its work, and keeps its exit code', async () => {
  const { cwd, env, exists } = scratch({ 'repo/CLAUDE.md': '- Never run `git push`.\n' });
  const child = spawn(process.execPath, [BIN, 'init', '--yes', '--format', 'json'], { cwd, env });
  for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  expect([await once(child, 'exit'), exists('repo/rulehold.yaml')]).toEqual([[0, null], true]);
});
