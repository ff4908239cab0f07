import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readDecisions } from '../../src/gate/log.ts';
import { effectsOf } from '../../src/shell/analyse.ts';
import { withFakeAgent } from '../support/fake-agent.ts';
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
  'repo/.claude/settings.json': JSON.stringify({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] },
  }),
  'repo/opencode.json': '{ "instructions": ["web/*.md"] }\n',
  [`${MEMORIES}/MEMORY.md`]: '- [Old](old.md)\n- [New](new.md)\n',
  [`${MEMORIES}/old.md`]: '---\ndate: 2024-01-01\n---\nUse npm.\n',
  [`${MEMORIES}/new.md`]: '---\ndate: 2024-02-01\n---\nUse pnpm.\n',
};

const INSTALL = 'install --host claude --yes';
const WRAP = 'wrap --host claude --all --yes';
const MOVE = 'move CLAUDE.md:4 --to web --yes';

/** `first` runs beforehand. `recover` mends an interrupted run, where running it again is not enough. */
const COMMANDS = [
  { command: 'init --yes' },
  { command: INSTALL },
  { command: 'uninstall --yes', first: [INSTALL] },
  { command: WRAP, first: [INSTALL] },
  { command: 'unwrap --yes', first: [INSTALL, WRAP] },
  { command: 'order sync --yes' },
  { command: 'order memories --log --yes' },
  { command: 'check --fix --yes' },
  { command: 'check --update-baseline --yes' },
  { command: MOVE, recover: 'move --undo --yes' },
  { command: 'move --undo --yes', first: [MOVE] },
  { command: 'trust --yes' },
  { command: 'trial init cast --yes' },
  { command: 'ui --out ../page.html' },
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

/** Runs a command into a fault, and checks how it ends. False if it has fewer steps than that. */
function interrupt(box, args, { fault, step, under = box.root }) {
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, FAULT: fault, FAULT_AT: step, FAULT_ROOT: under };
  const { status, signal, stderr } = box.spawn(args, { env });
  if (!stderr.includes('[fault]')) return false;
  const said = stderr.includes('Free some disk space.');
  expect(signal ?? [status, said], stderr).toEqual(fault === 'kill' ? 'SIGKILL' : [2, true]);
  return true;
}

describe.skipIf(process.platform === 'win32')('after a kill or a full disk at any write', () => {
  test.for(COMMANDS)(
    '$command leaves each file whole, and can be finished',
    async ({ command, first = [], recover }) => {
      const box = scratch(FILES);
      const args = command.split(' ');
      for (const earlier of first) box.spawn(earlier.split(' '));
      const before = filesIn(box.root);
      expect(box.spawn(args).status).toBeLessThan(2);
      const after = filesIn(box.root);
      expect(after).not.toEqual(before);

      const survives = (fault, step) => {
        restore(box.root, before);
        if (!interrupt(box, args, { fault, step })) return false;

        const left = filesIn(box.root);
        for (const name of Object.keys({ ...before, ...left }).filter((one) => fault === 'full' || !isDraft(one))) {
          expect([before[name]?.text, after[name]?.text], `${name} at step ${step}`).toContain(left[name]?.text);
        }
        const prose = ['repo/CLAUDE.md', 'repo/web/CLAUDE.md'].map((name) => left[name].text);
        expect(prose.join('')).toContain('Use tabs.');

        // A full disk leaves no state that a kill does not.
        if (fault === 'full') return true;
        if (recover) box.spawn(recover.split(' '));
        box.spawn(args);
        expect(filesIn(box.root), `after step ${step}`).toEqual(after);
        return true;
      };
      let steps = 0;
      while (survives('kill', steps + 1)) steps++;
      // Removing a file is a step too, which a full disk does not fail.
      const filled = Array.from({ length: steps }, (_, index) => survives('full', index + 1));
      expect(filled[0]).toBe(true);
    },
  );

  // The plan, then the first run's transcript and diff, come before its record. The second run's record is step 7.
  test.for(['kill', 'full'])('probe keeps its recorded runs, and makes only the rest (%s)', (fault) => {
    const box = withFakeAgent('echo work > work.txt; echo said');
    const args = ['probe', '--runs', '2', ...box.args];
    expect(interrupt(box, args, { fault, step: 7, under: box.at('records') })).toBe(true);
    const [kept, ...others] = box.records();
    expect(others).toEqual([]);
    // Only to spare the test the wait for it to go stale.
    fs.rmSync(box.at('records/runs.jsonl.lock'), { recursive: true, force: true });

    const record = 'repo/docs/agent-precedence.md';
    box.write({ [record]: 'Our notes.\n' });
    expect(interrupt(box, args, { fault, step: 1, under: box.at('repo/docs') })).toBe(true);
    expect(box.read(record)).toBe('Our notes.\n');

    expect(box.spawn(args).status).toBe(0);
    expect([box.starts(), box.records()]).toEqual([3, [kept, expect.objectContaining({ repeat: 2 })]]);
    expect(box.read(record)).toMatch(/^Our notes.\n\n<!-- rulehold:probe /);
  });
});

test('a sample that fills the disk is taken back, and can be laid out again', async () => {
  const box = scratch();
  const args = ['trial', 'init', '--sample', 'bikes'];
  expect(interrupt(box, args, { fault: 'full', step: 3 })).toBe(true);
  expect(fs.readdirSync(box.at('repo/bikes'))).toEqual([]);
  expect(box.spawn(args).status).toBe(0);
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

test('a short command is not refused because the machine is slow', async () => {
  const box = gated();
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 5000));
  onTestFinished(() => clock.mockRestore());
  const gapsOf = async (command) => (await effectsOf(command, box.cwd, box.machine)).gaps.length;
  expect([await gapsOf('touch a'), await gapsOf('touch a;'.repeat(200))]).toEqual([0, 1]);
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
  const statuses = await Promise.all(commands.map(statusOf));

  const { decisions, skipped } = readDecisions(box.machine);
  expect([decisions.length, skipped, decisions.filter(({ failure }) => failure)]).toEqual([50, 0, []]);
  expect(statuses).toEqual(commands.map((one) => (one === 'git push' ? 2 : 0)));
  expect(Object.keys(filesIn(box.root)).filter(isDraft)).toEqual([]);
  box.write({ 'repo/db/migrations/002.sql': '' });
  expect((await box.hook(box.payload({ hook_event_name: 'Stop' }))).stdout).toContain('002.sql: It was added.');
});
