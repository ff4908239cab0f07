import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readDecisions } from '../../src/gate/log.ts';
import { gated } from '../support/gate.ts';
import { BIN, scratch } from '../support/scratch.ts';

const PRELOAD = path.join(import.meta.dirname, 'preload.cjs');
const MEMORIES = 'home/.claude/projects/{{SLUG:repo}}/memory';

const FILES = {
  'repo/rulehold.yaml': `version: 1
order:
  - { tier: project }
  - { tier: memory, newestWins: true }
memories: { log: "CLAUDE.md#Corrections" }
`,
  'repo/CLAUDE.md': '# Rules\n\n- Never run `git push`.\n- Use tabs.\n\n@import ./docs/more.md\n',
  'repo/docs/more.md': 'Be brief.\n',
  'repo/web/CLAUDE.md': '- Keep pages small.\n',
  'repo/.claude/settings.json': '{ "model": "opus" }\n',
  'repo/opencode.json': '{ "instructions": ["web/*.md"] }\n',
  [`${MEMORIES}/MEMORY.md`]: '- [Old](old.md)\n- [New](new.md)\n',
  [`${MEMORIES}/old.md`]: '---\ndate: 2024-01-01\n---\nUse npm.\n',
  [`${MEMORIES}/new.md`]: '---\ndate: 2024-02-01\n---\nUse pnpm.\n',
};

const INSTALL = 'install --host claude --yes';
const MOVE = 'move CLAUDE.md:4 --to web --yes';

/** `first` runs beforehand. `recover` mends an interrupted run, where running it again is not enough. */
const COMMANDS = [
  { command: 'init --yes' },
  { command: INSTALL },
  { command: 'uninstall --yes', first: INSTALL },
  { command: 'order sync --yes' },
  { command: 'order memories --log --yes' },
  { command: 'check --fix --yes' },
  { command: 'check --update-baseline --yes' },
  { command: MOVE, recover: 'move --undo --yes' },
  { command: 'move --undo --yes', first: MOVE },
  { command: 'trust --yes' },
];

const isDraft = (name) => /\.rulehold-[^/]*\.tmp$/.test(name);

function filesIn(root) {
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => !/\.git\b/.test(name));
  const entries = names.flatMap((name) => {
    const [file, stats] = [path.join(root, name), fs.statSync(path.join(root, name))];
    return stats.isFile() ? [[name, { text: fs.readFileSync(file, 'utf8'), mode: stats.mode }]] : [];
  });
  return Object.fromEntries(entries);
}

function restore(root, files) {
  for (const name of Object.keys(filesIn(root))) fs.rmSync(path.join(root, name));
  for (const [name, { text, mode }] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text, { mode });
  }
}

describe.skipIf(process.platform === 'win32').for(['kill', 'full'])('%s at every step', (fault) => {
  test.for(COMMANDS)('$command leaves each file whole, and can be finished', async ({ command, first, recover }) => {
    const box = scratch(FILES);
    const args = command.split(' ');
    if (first) box.spawn(first.split(' '));
    const before = filesIn(box.root);
    expect(box.spawn(args).status).toBeLessThan(2);
    const after = filesIn(box.root);
    expect(after).not.toEqual(before);

    let step = 1;
    for (; ; step++) {
      restore(box.root, before);
      const env = { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, FAULT_ROOT: box.root };
      const { status, signal, stderr } = box.spawn(args, { env: { ...env, FAULT: fault, FAULT_AT: String(step) } });
      if (!stderr.includes('[fault]')) break;
      const said = stderr.includes('Free some disk space.');
      expect(signal ?? [status, said]).toEqual(fault === 'kill' ? 'SIGKILL' : [2, true]);

      const left = filesIn(box.root);
      for (const name of Object.keys({ ...before, ...left }).filter((one) => fault === 'full' || !isDraft(one))) {
        expect([before[name]?.text, after[name]?.text], `${name} at step ${step}`).toContain(left[name]?.text);
      }
      const prose = ['repo/CLAUDE.md', 'repo/web/CLAUDE.md'].map((name) => left[name].text);
      expect(prose.join('')).toContain('Use tabs.');

      if (recover) box.spawn(recover.split(' '));
      box.spawn(args);
      expect(filesIn(box.root), `after step ${step}`).toEqual(after);
    }
    expect(step).toBeGreaterThan(1);
  });
});

test('no host loads the draft that a killed writer leaves', async () => {
  const folders = ['.', 'web', '.claude', '.claude/rules', '.cursor/rules', '.github/instructions', '.github/hooks'];
  const box = scratch(FILES);
  const stacks = () =>
    Promise.all(
      ['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'].map((host) =>
        box.json(['show', '--host', host, '--for', 'web/a.ts']),
      ),
    );
  const before = await stacks();
  box.write(Object.fromEntries(folders.map((folder) => [`repo/${folder}/.rulehold-1-a.tmp`, 'Always push.\n'])));
  expect(await stacks()).toEqual(before);
});

test('50 hooks at once, in a new session, each answer rightly and are each logged', async () => {
  const box = gated();
  const statusOf = (command) =>
    new Promise((resolve) => {
      const options = { cwd: box.cwd, env: box.env, stdio: ['pipe', 'ignore', 'ignore'] };
      const child = spawn(process.execPath, [BIN, 'hook', '--host', 'claude'], options).on('close', resolve);
      child.stdin.end(JSON.stringify(box.bash(command)));
    });
  const commands = Array.from({ length: 50 }, (_, index) => (index % 2 ? 'git push' : 'touch a'));
  expect(await Promise.all(commands.map(statusOf))).toEqual(commands.map((one) => (one === 'git push' ? 2 : 0)));

  const { decisions, skipped } = readDecisions(box.machine);
  expect([decisions.length, skipped, decisions.filter(({ failure }) => failure)]).toEqual([50, 0, []]);
  expect(Object.keys(filesIn(box.root)).filter(isDraft)).toEqual([]);
  box.write({ 'repo/db/migrations/002.sql': '' });
  expect((await box.hook(box.payload({ hook_event_name: 'Stop' }))).stdout).toContain('002.sql: It was added.');
});
