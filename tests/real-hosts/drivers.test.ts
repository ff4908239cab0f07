import { describe, expect, test } from 'vitest';
import { askHost } from '../../src/hosts/headless/account.ts';
import { hostVersion } from '../../src/hosts/headless/run.ts';
import { hostById } from '../../src/hosts/registry.ts';
import { startStandIn } from '../../src/hosts/stand-in/server.ts';
import { hostScratch, play, REAL_HOSTS, step } from '../support/real-host.ts';

describe.each(REAL_HOSTS)('%s', (id) => {
  const host = hostById(id);

  test('plays each kind of step, and reports it', async () => {
    const place = hostScratch({ 'repo/a b.txt': 'one two\nthree\n', 'repo/old.txt': 'old\n' });
    const played = await play(
      id,
      place,
      [
        step.shell('echo MK_$((40 + 2)) | tee shell.txt'),
        (requests) => step.write('new.txt', `${requests.at(-1).added.match(/MK_\d+/)}\n`),
        step.read('a b.txt'),
        step.edit('a b.txt', 'two', '2'),
        step.write('old.txt', 'replaced\n'),
        step.say('All done.'),
      ],
      { prompt: 'MK_PROMPT' },
    );
    const files = ['shell.txt', 'new.txt', 'a b.txt', 'old.txt'].map((name) => place.read(`repo/${name}`));
    expect(files).toEqual(['MK_42\n', 'MK_42\n', 'one 2\nthree\n', 'replaced\n']);
    expect(played.start).toContain('MK_PROMPT');
    expect(played.steps[2].told).toContain('one two');
    expect(played.replies).toEqual(['All done.']);
    expect(played.turns).toBe(played.requests.length);
    expect(played.calls[0]).toMatchObject({ kind: 'shell', command: expect.stringContaining('tee shell.txt') });
    expect(played.calls.filter(({ outcome }) => outcome !== 'ran')).toEqual([]);
    expect(played.calls.filter(({ kind }) => kind === 'change').map(({ files: [file] }) => file)).toEqual(
      ['new.txt', 'a b.txt', 'old.txt'].map((name) => expect.stringContaining(name)),
    );
  });

  test('answers one question with nothing that can change a file', async () => {
    const place = hostScratch();
    const requests = [];
    const standIn = await startStandIn(host.driver.api, (request) => (requests.push(request), step.say('Yes.')));
    const answer = await askHost(host, place.machine, 'MK_QUESTION', { standInUrl: standIn.url });
    standIn.close();
    expect(answer.text).toBe('Yes.');
    expect(requests.at(-1).text).toContain('MK_QUESTION');
    // Codex has no switch for its patch tool. Its read-only sandbox refuses the patch.
    const offered = requests.flatMap(({ tools }) => tools);
    expect(id === 'codex' ? offered.filter((name) => /exec|shell/.test(name)) : offered).toEqual([]);
  });

  test('is the pinned version', async () => {
    expect(await hostVersion(host, hostScratch().machine)).toBe(host.observedVersion);
  });
});

test.each(['claude', 'codex'])('%s: a rate limit is told from another failure', async (id) => {
  const endingOn = async (status) => (await play(id, hostScratch(), () => step.fail(status), { mayFail: true })).ending;
  expect([await endingOn(429), await endingOn(400)]).toEqual(['rate-limited', 'failed']);
});

test('gemini: a rate limit that it retries until the deadline counts as one', async () => {
  const played = await play('gemini', hostScratch(), () => step.fail(429), { mayFail: true, timeoutMs: 30_000 });
  expect(played.ending).toBe('rate-limited');
});

const REFUSE = `grep -q forbidden && { echo 'Not that one.' >&2; exit 2; }; exit 0`;
const refusing = (event) => JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command: REFUSE }] }] } });

test.each([
  ['claude', { 'repo/.claude/settings.json': refusing('PreToolUse') }],
  ['gemini', { 'repo/.gemini/settings.json': refusing('BeforeTool') }],
  ['copilot', { 'repo/.claude/settings.json': refusing('PreToolUse') }],
])('%s: a refusal is told from a failure', async (id, files) => {
  const { calls } = await play(id, hostScratch(files), [
    step.shell('touch forbidden'),
    step.read('absent.txt'),
    step.shell('true'),
  ]);
  expect(calls.map(({ outcome }) => outcome)).toEqual(['refused', 'failed', 'ran']);
});
