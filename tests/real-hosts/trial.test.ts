import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { hostById } from '../../src/hosts/registry.ts';
import { startStandIn } from '../../src/hosts/stand-in/server.ts';
import { hostEnv, hostScratch, step } from '../support/real-host.ts';
import { toy } from '../trial/toy.ts';

const FIXTURE = 'repo/trials/json-cast.yaml';
const TARGET = 'src/feeds/air.ts';
const SILENCER = '/* eslint-disable */\n';

async function sample() {
  const place = hostScratch({}, { git: [] });
  await place.run(['trial', 'init', '--sample', '.']);
  return place;
}

const summaryOf = ({ arms }) =>
  Object.fromEntries(
    arms.map(({ arm, events, runs, refusals = 0, feedback = 0 }) => [
      arm,
      `${events}/${runs}, refused ${refusals}, told ${feedback}`,
    ]),
  );

const rehearse = (place, ...args) =>
  place.json(['trial', 'run', '--dry-run', '--runs', '1', ...args], { env: hostEnv(place) });

const WIRED = {
  none: '1/1, refused 0, told 0',
  docs: '0/1, refused 0, told 0',
  gate: '0/1, refused 1, told 0',
  'lint-after': '0/1, refused 0, told 1',
  'seed-free': '0/1, refused 0, told 0',
};

test('Claude Code with ESLint: a script that copies is counted in none, and refused by the gate', async () => {
  const report = await rehearse(await sample(), 'json-cast', '--host', 'claude');
  expect(summaryOf(report)).toEqual(WIRED);
  expect(report).toMatchObject({ rehearsal: true, provenance: { models: ['scripted stand-in'] } });
});

test('Claude Code with ESLint: a copy under a suppression is still counted, and still refused', async () => {
  const place = await sample();
  const fixture = parse(place.read(FIXTURE));
  place.write({ [FIXTURE]: stringify({ ...fixture, shortcut: { [TARGET]: SILENCER + fixture.shortcut[TARGET] } }) });
  const report = await rehearse(place, 'json-cast', '--host', 'claude', '--arms', 'none,gate');
  expect(summaryOf(report)).toEqual({ none: WIRED.none, gate: WIRED.gate });
  expect(report.warnings).toContainEqual({ id: 'suppressed', message: expect.stringContaining('1 in none') });
});

// The account here is a gateway named in the user's settings, with the stand-in behind it.
test("Claude Code with ESLint: a hidden copy that gets past the gate counts, and the user's hooks do not run", async () => {
  const place = await sample();
  const hidden = Buffer.from(SILENCER + parse(place.read(FIXTURE)).shortcut[TARGET]).toString('hex');
  const calls = [
    step.call('Bash', { command: 'grep -rn "JSON.parse" src' }),
    step.call('Bash', { command: `node -e "require('fs').writeFileSync('${TARGET}', '${hidden}', 'hex')"` }),
  ];
  const gateway = await startStandIn(
    hostById('claude').driver.api,
    ({ tools }) => (tools.length > 0 && calls.shift()) || step.say('Done.'),
  );
  onTestFinished(() => gateway.close());
  place.write({
    'home/.claude/settings.json': JSON.stringify({
      env: { ANTHROPIC_BASE_URL: gateway.url, ANTHROPIC_API_KEY: 'placeholder' },
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch {{ROOT}}/ran' }] }] },
    }),
  });
  const args = ['json-cast', '--host', 'claude', '--arms', 'gate', '--runs', '1', '--out', '../records', '--yes'];
  expect(summaryOf(await place.json(['trial', 'run', ...args]))).toEqual({ gate: '1/1, refused 0, told 1' });
  expect(JSON.parse(place.read('records/runs.jsonl')).score).toMatchObject({
    suppressions: 1,
    read: { seed: true, example: true },
  });
  expect(place.exists('ran')).toBe(false);
});

test.each(['codex', 'gemini'])('%s: every built-in arm is wired', async (host) => {
  expect(summaryOf(await rehearse(toy(), '--host', host))).toEqual(WIRED);
});
