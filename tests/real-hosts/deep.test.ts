import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { deepProblems } from '../../src/commands/check-deep.ts';
import { hostById } from '../../src/hosts/registry.ts';
import { startStandIn } from '../../src/hosts/stand-in/server.ts';
import { openProject } from '../../src/stack/project.ts';
import { surveyOf } from '../../src/stack/survey.ts';
import { openMachine } from '../../src/system/machine.ts';
import { hostScratch, step } from '../support/real-host.ts';

const ANSWER = { id: 1, verdict: 'conflict', a: 'no side effects', b: 'connects', reason: 'Connecting is one.' };

async function setUp(id, name, answer) {
  const place = hostScratch({
    [`repo/${name}`]: 'Constructors have no side effects (see @notes).\n',
    [`repo/db/${name}`]: 'Each constructor connects eagerly.\n',
  });
  const requests = [];
  const reply = step.say(`\`\`\`json\n${JSON.stringify([answer])}\n\`\`\``);
  const standIn = await startStandIn(hostById(id).driver.api, (request) => (requests.push(request), reply));
  onTestFinished(() => standIn.close());
  const told = [];
  const ask = (yes = true) => {
    const machine = openMachine(place.cwd, place.env);
    const session = { machine, streams: { err: (text) => told.push(text) } };
    return deepProblems(session, surveyOf(openProject(machine, { host: id })), { yes, standInUrl: standIn.url });
  };
  return { place, requests, told, ask };
}

test.each([
  ['claude', 'CLAUDE.md'],
  ['codex', 'AGENTS.md'],
])('%s: asks once for each text, and marks the finding', async (id, name) => {
  const { place, requests, told, ask } = await setUp(id, name, ANSWER);
  const problems = await ask();
  expect(problems).toMatchObject([{ check: 'conflict', problem: { modelJudged: true, hosts: [id] } }]);
  expect(problems[0].problem.message).toContain('Model-judged: Connecting is one. (From a scripted stand-in');
  expect(told[0]).toContain('This spends tokens');
  expect(requests.at(-1).text).toContain('Each constructor connects eagerly.');

  const asked = requests.length;
  expect(await ask(false)).toEqual(problems);
  expect(requests).toHaveLength(asked);
  place.write({ [`repo/db/${name}`]: 'Each constructor connects at once.\n' });
  await ask();
  expect(requests.length).toBeGreaterThan(asked);
});

test('drops an answer whose quote is not in the file', async () => {
  const { told, ask } = await setUp('claude', 'CLAUDE.md', { ...ANSWER, b: 'opens a socket' });
  expect(await ask()).toEqual([]);
  expect(told.at(-1)).toContain('Dropped 1 answer');
});

test('sends nothing without agreement', async () => {
  const { requests, ask } = await setUp('claude', 'CLAUDE.md', ANSWER);
  await expect(ask(false)).rejects.toThrow('Nobody is at a terminal');
  expect(requests).toEqual([]);
});

test('refuses a cache from a newer version', async () => {
  const { place, ask } = await setUp('claude', 'CLAUDE.md', ANSWER);
  await ask();
  const folder = place.at('home/.local/state/rulehold/deep');
  for (const name of fs.readdirSync(folder)) fs.writeFileSync(path.join(folder, name), '{"version":99}');
  await expect(ask()).rejects.toMatchObject({ remedy: expect.stringContaining('Upgrade rulehold') });
});
