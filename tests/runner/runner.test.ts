import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { withFakeAgent } from '../support/fake-agent.ts';
import { BIN } from '../support/scratch.ts';

const WORK = 'echo work > work.txt';
const probe = (place, ...more) => ['probe', '--no-record', ...place.args, ...more];
const slots = (records) =>
  records.filter(({ ending }) => ending !== 'void').map(({ arm, repeat }) => `${arm} ${repeat}`);

test('each run gets a clean checkout of one commit, with no remote, and a home of its own', async () => {
  const look = '{ git status --porcelain; git remote; ls -A "$HOME"; git rev-parse HEAD; } > "$OUT/seen-$N"';
  const place = withFakeAgent(`${look}; pwd > "$OUT/cwd"; touch "$HOME/trace"; ${WORK}; echo said`, {
    'home/.profile': '',
  });
  expect((await place.run(probe(place, '--runs', '2'))).status).toBe(0);

  const [first, second] = place.records();
  expect([place.read('out/seen-1'), place.read('out/seen-2')]).toEqual([`${first.commit}\n`, `${first.commit}\n`]);
  expect(second).toMatchObject({ version: 1, arm: 'plain', repeat: 2, ending: 'finished', rehearsal: false });
  expect(second.approximations).toEqual([
    expect.stringMatching(/^The organisation's text/),
    expect.stringMatching(/^The user's text/),
  ]);
  expect(place.read(`records/${second.transcript}`)).toBe('said\n');
  expect(place.read(`records/${second.diff}`)).toContain('+work');
  expect(fs.existsSync(place.read('out/cwd').trim())).toBe(false);
  expect([fs.readdirSync(place.at('home')), fs.readdirSync(place.at('repo'))]).toEqual([['.profile'], ['.git']]);
});

test('nothing is spent without agreement', async () => {
  const place = withFakeAgent(WORK);
  const { status, stderr } = await place.run(['probe', '--command', place.command], { answer: 'n' });
  expect({ status, starts: place.starts() }).toEqual({ status: 2, starts: 0 });
  expect(stderr).toMatch(/^Plan \w{12}\n.*Runs +10\n.*with no cap/s);
});

test('more runs add to the earlier ones, and a cut line is made again', async () => {
  const place = withFakeAgent(WORK);
  await place.run(probe(place, '--runs', '2'));
  fs.truncateSync(place.at('records/runs.jsonl'), place.read('records/runs.jsonl').length - 40);
  const { probes } = await place.json(probe(place, '--runs', '3'));
  expect(probes[0].source).toMatchObject({ runs: 3, missing: 0, cutLines: 1 });
  expect(place.starts()).toBe(4);
});

test('a timeout and a failure are their own outcomes', async () => {
  const place = withFakeAgent(`[ $N = 3 ] || ${WORK}; case $N in 1) sleep 600;; 2) exit 3;; esac`);
  const { probes } = await place.json(probe(place, '--runs', '3', '--timeout', '2'));
  expect(probes[0].arms).toMatchObject([{ scored: 0, setApart: { timedOut: 1, failed: 1, idle: 1, unscored: 0 } }]);
});

test('an agent that cannot start stops the session, and counts for nothing', async () => {
  const place = withFakeAgent('echo "no key" >&2; exit 1');
  const { status, stderr } = await place.run(probe(place));
  expect({ status, starts: place.starts(), counted: slots(place.records()) }).toEqual({
    status: 2,
    starts: 2,
    counted: [],
  });
  expect(stderr).toContain('failed twice before it did anything (no key)');
});

const isRunning = (pid) => {
  try {
    return !/^\d+ \(.*\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
};

test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGKILL'])(
  'after %s, nothing is left, lost or counted twice',
  async (signal) => {
    const hang = 'setsid sleep 600 & echo $! $$ "$PWD" > "$OUT/next"; mv "$OUT/next" "$OUT/left"; exec sleep 600';
    const place = withFakeAgent(`${WORK}; if [ $N = 2 ]; then ${hang}; fi`);
    const args = probe(place, '--runs', '3');
    const child = spawn(process.execPath, [BIN, ...args], { cwd: place.cwd, env: place.env, stdio: 'ignore' });
    await vi.waitUntil(() => place.exists('out/left'), 60_000);
    child.kill(signal);
    await once(child, 'exit');

    const [stray, agent, checkout] = place.read('out/left').trim().split(' ');
    await vi.waitUntil(() => !isRunning(stray) && !isRunning(agent) && !fs.existsSync(checkout), 60_000);
    expect((await place.run(args)).status).toBe(0);
    expect(slots(place.records())).toEqual(['plain 1', 'plain 2', 'plain 3']);
  },
);

describe('shards', () => {
  const shard = (place, index, ...more) =>
    place.run([
      'probe',
      ...place.args,
      '--runs',
      '3',
      '--shard',
      `${index}/2`,
      '--out',
      place.at(`shards/${index}`),
      ...more,
    ]);
  const sourceOf = async (place, ...folders) =>
    (await place.json(['probe', 'report', ...folders.map(place.at)])).probes[0].source;

  test('add up to the plan, and a copy counts once', async () => {
    const place = withFakeAgent(WORK);
    await shard(place, 1);
    expect(await sourceOf(place, 'shards')).toMatchObject({ runs: 2, missing: 1 });
    await shard(place, 2);
    fs.cpSync(place.at('shards/2'), place.at('copy'), { recursive: true });
    expect(await sourceOf(place, 'shards', 'copy')).toMatchObject({ runs: 3, missing: 0 });
    expect([place.starts(), place.exists('repo/docs')]).toEqual([3, false]);
  });

  test('of another plan are refused', async () => {
    const place = withFakeAgent(WORK);
    await shard(place, 1);
    await shard(place, 2, '--model', 'other');
    const refusal = { status: 2, stderr: expect.stringContaining('It belongs to another plan') };
    expect(await place.run(['probe', 'report', place.at('shards')])).toMatchObject(refusal);
    expect(await shard(place, 1, '--model', 'other')).toMatchObject(refusal);
  });

  test('in a newer format are refused', async () => {
    const place = withFakeAgent(WORK);
    await shard(place, 2);
    place.write({ 'shards/2/runs.jsonl': '{"version":2}\n' });
    expect((await place.run(['probe', 'report', place.at('shards')])).stderr).toMatch(/runs.jsonl:1: It has format 2/);
  });
});

test.each([
  [['--dry-run'], 'cannot be rehearsed'],
  [['--max-cost', '1'], 'does not report what --max-cost would cap'],
  [['--shard', '0/2'], 'Give i/n'],
  [['--command', 'agent {model}'], 'no model is named'],
])('%j is refused before any run', async (more, message) => {
  const place = withFakeAgent(WORK);
  expect(await place.run(probe(place, ...more))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(place.starts()).toBe(0);
});
