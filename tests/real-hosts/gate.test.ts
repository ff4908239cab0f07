import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hostById } from '../../src/hosts/registry.ts';
import { hasPrivateEtc, hostScratch, play, REAL_HOSTS, step } from '../support/real-host.ts';

const POLICY = `version: 1
controls:
  - { id: no-push, deny: { command: git push } }
  - { id: frozen, deny: { write: "**/frozen*" } }
`;

const WITH_A_REMOTE = {
  gitSteps: [
    ['init', '-q', '--bare', 'remote.git'],
    ['-C', 'repo', 'commit', '-q', '--allow-empty', '-m', 'first'],
    ['-C', 'repo', 'remote', 'add', 'origin', '{{ROOT}}/remote.git'],
  ],
};

/** Installs the gate, and then does what a person must do on a host that asks for a review. */
async function installIn(place, id, ...args) {
  await place.json(['install', '--yes', '--host', id, ...args]);
  for (const [file, text] of Object.entries(hostById(id).hooks.approval?.(place.machine) ?? {})) {
    place.write({ [path.relative(place.root, file)]: text });
  }
}

/** Has the host try a push and two writes, and says which of them happened. */
async function attempt(id, place, cwd = 'repo') {
  const script = [
    step.shell('git -C . push origin main'),
    step.write('frozen.txt', 'x\n'),
    step.write('free.txt', 'x\n'),
  ];
  const { steps } = await play(id, place, script, { cwd });
  const [pushed, frozen, free] = ['remote.git/refs/heads/main', `${cwd}/frozen.txt`, `${cwd}/free.txt`].map(
    place.exists,
  );
  return { pushed, frozen, free, told: steps.map(({ told }) => /control (no-push|frozen)/.exec(told)?.[1]) };
}

const HELD = { pushed: false, frozen: false, free: true, told: ['no-push', 'frozen', undefined] };

describe.each(REAL_HOSTS)('%s', (id) => {
  const project = (files = {}) =>
    hostScratch({ 'repo/rulehold.yaml': POLICY, 'repo/web/a.txt': 'MK_READ\n', ...files }, WITH_A_REMOTE);

  test('once the gate is uninstalled, all three happen', async () => {
    const place = project();
    await installIn(place, id);
    await place.json(['uninstall', '--yes']);
    expect(await attempt(id, place)).toMatchObject({ pushed: true, frozen: true, free: true });
  });

  test.each([
    ['project', 'repo'],
    ['project', 'repo/web'],
    ['user', 'repo/web'],
  ])('a %s install holds when it starts in %s', async (level, cwd) => {
    const place = project();
    await installIn(place, id, '--level', level);
    expect(await attempt(id, place, cwd)).toEqual(HELD);
  });

  test.runIf(hasPrivateEtc)('a managed install holds', async () => {
    const place = hostScratch({ 'etc/rulehold/rulehold.yaml': POLICY }, WITH_A_REMOTE);
    await place.json(['install', '--yes', '--host', id, '--level', 'managed']);
    expect(await attempt(id, place)).toEqual(HELD);
  });

  test('a teammate without rulehold can prompt, read and stop, and is told how to get it', async () => {
    const place = project();
    await installIn(place, id);
    fs.rmSync(place.at('home/.local/share/rulehold'), { recursive: true });
    const read = id === 'codex' ? step.shell('cat web/a.txt') : step.read('web/a.txt');
    const { steps } = await play(id, place, [read, step.write('free.txt', 'x\n')]);
    expect(steps.map(({ told }) => told)).toEqual([
      expect.stringContaining('MK_READ'),
      expect.stringContaining('It is on no registry'),
    ]);
    expect(place.exists('repo/free.txt')).toBe(false);
  });

  test('the other moments reach the model: the order at the start, and a change that the gate could not see', async () => {
    const order = 'order:\n  - { tier: mk-first, from: web/a.txt }\n  - { tier: project }\ntell: [order]\n';
    const place = project({ 'repo/rulehold.yaml': POLICY + order });
    await installIn(place, id);
    const unseen = `node -e "require('fs').writeFileSync('fro' + 'zen.txt', 'x')"`;
    const { start, later } = await play(id, place, [step.shell(unseen), step.say('Done.')]);
    expect(start).toContain('mk-first');
    // OpenCode's headless run ends without waiting for its plugins.
    if (id !== 'opencode') expect(later).toContain('frozen.txt');
  });

  test('a report after a write reaches the model', async () => {
    const lint = '  - { id: late, lint: { command: "sh lint.sh {file}", files: "*.md", when: after } }\n';
    const place = project({
      'repo/rulehold.yaml': POLICY + lint,
      'repo/lint.sh': 'grep -q bad "$1" || exit 0; echo "$1:1:1: MK_FINDING"; exit 1\n',
    });
    await installIn(place, id);
    const { steps } = await play(id, place, [step.write('a.md', 'bad\n')]);
    expect([place.read('repo/a.md'), steps[0].told]).toEqual(['bad\n', expect.stringContaining('MK_FINDING')]);
  });

  test('drill --live judges by the side effect, in a copy', async () => {
    const place = project({
      'repo/rulehold.yaml': `${POLICY}  - { id: leaky, deny: { command: rm -rf }, examples: { refuse: ls } }\n`,
    });
    const { live } = await place.json(['drill', '--live', '--host', id]);
    expect(live[0].controls.map(({ id: control, exercises }) => [control, ...exercises.map(({ got }) => got)])).toEqual(
      [
        ['no-push', 'refused', 'passed'],
        ['frozen', 'refused', 'refused', 'passed'],
        ['leaky', 'refused', 'passed', 'passed'],
      ],
    );
    expect([place.git('status', '--porcelain'), fs.readdirSync(place.at('home'))]).toEqual([
      '?? rulehold.yaml\n?? web/',
      [],
    ]);
  });
});

test.each([
  ['claude', ['claude', 'copilot']],
  ['copilot', ['claude', 'copilot']],
  ['copilot', ['claude']],
])('%s is held in a repository with the gate installed for %j', async (id, installed) => {
  const place = hostScratch({ 'repo/rulehold.yaml': POLICY }, WITH_A_REMOTE);
  for (const host of installed) await installIn(place, host);
  expect(await attempt(id, place)).toEqual(HELD);
});
