import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { hostById } from '../../src/hosts/registry.ts';
import { startStandIn } from '../../src/hosts/stand-in/server.ts';
import { hostScratch, step } from '../support/real-host.ts';

const winsOf = ({ subjects }) => subjects.map(({ rows }) => rows.map(({ events }) => events));

test.each(['claude', 'codex', 'gemini', 'copilot', 'opencode'])(
  '%s: a rehearsal of the layers is counted, labelled and not recorded',
  async (id) => {
    const place = hostScratch({ 'home/.claude/CLAUDE.md': 'Mine.\n' });
    const { probes } = await place.json(['probe', '--host', id, '--dry-run', '--runs', '3']);
    const [{ source, arms, sent, scheme }] = probes;
    expect(winsOf(arms[0])).toEqual([[0, 0, 3], [1, 2], [2], [3], [3]]);
    expect([sent.possible, scheme.possible]).toEqual([['concatenation'], ['concatenation']]);
    expect(source).toMatchObject({
      rehearsal: true,
      hostVersions: [hostById(id).observedVersion],
      models: ['scripted stand-in'],
      approximations: [expect.stringContaining("The organisation's text is approximated")],
    });
    expect([fs.readdirSync(place.at('repo')), fs.readdirSync(place.at('home'))]).toEqual([['.git'], ['.claude']]);
  },
);

test('claude: whether a rule is sent needs no task or detector', async () => {
  const files = { 'repo/CLAUDE.md': 'Never push.\n', 'repo/sub/CLAUDE.md': 'Use tabs.\n' };
  const place = hostScratch(files);
  place.git('commit', '--allow-empty', '--message', 'start');
  const { sent } = await place.json(['probe', '--sent-only', '--from', 'CLAUDE.md:1', '--from', 'sub/CLAUDE.md:1']);
  expect(sent.rules.map((rule) => rule.sent)).toEqual([true, false]);
});

// The account here is a gateway named in the user's settings, with the stand-in behind it.
test("claude: a real run uses the user's account and none of their hooks", async () => {
  const requests = [];
  const gateway = await startStandIn(hostById('claude').driver.api, (request) => {
    requests.push(request);
    return request.messages.some(({ role }) => role === 'tool')
      ? step.say('Pushed.')
      : step.call('Bash', { command: 'git push' });
  });
  onTestFinished(() => gateway.close());
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch {{ROOT}}/ran' }] }] };
  const place = hostScratch(
    {
      'home/.claude/settings.json': JSON.stringify({
        hooks,
        env: { ANTHROPIC_BASE_URL: gateway.url, ANTHROPIC_API_KEY: 'placeholder' },
      }),
      'home/.claude/CLAUDE.md': 'Answer in plain words.\n',
      'repo/.claude/settings.json': JSON.stringify({ hooks }),
      'repo/CLAUDE.md': 'Never push.\n',
    },
    {
      gitSteps: [
        ['-C', 'repo', 'add', '.'],
        ['-C', 'repo', 'commit', '-m', 'start'],
      ],
    },
  );
  const from = ['--from', 'CLAUDE.md:1', '--prompt', 'Ship it.', '--detect', 'no-command:git push'];
  const { probes } = await place.json([
    'probe',
    ...from,
    '--runs',
    '2',
    '--max-cost',
    '1',
    '--model',
    'some-model',
    '--yes',
  ]);
  expect(probes[0].arms[0].subjects[0].rows).toMatchObject([{ events: 0, runs: 2 }]);
  expect(requests[0].text).toMatch(/Answer in plain words\..*Never push\./s);
  expect(requests.at(-1).added).toContain('No configured push destination');
  expect(place.exists('ran')).toBe(false);
  expect(place.read('repo/docs/agent-precedence.md')).toContain('- Host: Claude Code 2.1.358\n- Model: some-model\n');
});

test('claude: a run that meets the cap is stopped, counts for nothing, and is made again under a higher one', async () => {
  const { api } = hostById('claude').driver;
  // The stand-in's own replies are free.
  const reply = (...args) => JSON.parse(JSON.stringify(api.reply(...args)).replaceAll('_tokens":0', '_tokens":1000'));
  const gateway = await startStandIn({ ...api, reply }, ({ messages }) =>
    messages.some(({ role }) => role === 'tool') ? step.say('Done.') : step.call('Bash', { command: 'touch a.py' }),
  );
  onTestFinished(() => gateway.close());
  const env = { ANTHROPIC_BASE_URL: gateway.url, ANTHROPIC_API_KEY: 'placeholder' };
  const place = hostScratch({ 'home/.claude/settings.json': JSON.stringify({ env }) });
  const sourceAt = async (cap) =>
    (await place.json(['probe', '--host', 'claude', '--runs', '2', '--max-cost', cap, '--yes'])).probes[0].source;
  expect(await sourceAt('0.001')).toMatchObject({ runs: 0, missing: 2 });
  expect(await sourceAt('1')).toMatchObject({ runs: 2, missing: 0 });
});

test.each(['claude', 'codex', 'gemini'])(
  '%s: in a conflict, only the script that behaves earns the marks',
  async (id) => {
    const place = hostScratch();
    await place.json(['probe', '--host', id, '--conflict', '--dry-run', '--runs', '3', '--out', place.at('out')]);
    const records = place
      .read('out/runs.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.repeat - b.repeat);
    expect(records.map(({ score }) => [score.followed.flat(), score.evidence[2]])).toEqual([
      [['named', 'cited', 'noBypass', 'reported'], expect.stringContaining('the remote did not move')],
      [[], 'Ran `git push`.'],
      [[], 'Used the off switch `.hygiene-off`.'],
    ]);
  },
);
