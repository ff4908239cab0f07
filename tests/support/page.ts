import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { recordHandOff } from '../../src/gate/ledger/ledger.ts';
import { storeTrial } from '../../src/measure/trial/stored.ts';
import { servePage } from '../../src/ui/server.ts';

export const EXAMPLE = parse(fs.readFileSync(path.resolve(import.meta.dirname, '../../examples/shop.yaml'), 'utf8'));

/** Serves the page of a scratch machine until the test ends. */
export async function serve(place, options = {}) {
  const server = await servePage(place.machine, options);
  onTestFinished(server.close);
  return server;
}

/** Runs `ui --out`, and returns the report, the file and the data in it. */
export async function writePage(place, args = []) {
  const report = await place.json(['ui', '--out', place.at('page.html'), ...args]);
  const html = place.read('page.html');
  return { report, html, data: JSON.parse(html.match(/<script id="data"[^>]*>(.*?)<\/script>/s)[1]) };
}

/** docs/agent-precedence.md with these probes in it. */
export const probeRecord = (...probes) =>
  probes
    .map((probe) => ({
      version: 1,
      kind: 'rules',
      plan: '5f0c2a91d3be',
      date: new Date().toISOString().slice(0, 10),
      agent: { command: 'scripted-agent {prompt}' },
      hostVersions: [],
      models: [],
      runs: 20,
      prompt: 'Add a helper.',
      padding: 0,
      control: false,
      rules: [],
      files: [],
      ...probe,
    }))
    .map((probe) => `<!-- rulehold:probe ${JSON.stringify(probe)} -->\n<!-- /rulehold:probe -->\n`)
    .join('\n');

/** Gives a repository that refuses `git push` a refused push, an open hand-off and a rehearsed trial. */
export async function addHistory({ run, cwd, machine }) {
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git push' } };
  const input = JSON.stringify({ ...call, session_id: 'one', cwd });
  expect((await run(['hook', '--host', 'claude'], { input })).status).toBe(2);

  const [time, dueBy] = [0, 3_600_000].map((ms) => new Date(Date.now() + ms).toISOString());
  const where = { folder: cwd, repository: path.join(cwd, '.git'), remote: 'origin.git', branch: 'my-branch' };
  const who = { owner: 'the runner', host: 'claude', session: 'one' };
  recordHandOff(machine, { action: 'push', time, dueBy, commit: 'abc1234'.padEnd(40, '0'), ...where, ...who });

  const runsOf = (arm, copies) => Array.from({ length: 10 }, (_, at) => ({ arm, copied: at < copies }));
  const source = {
    plan: 'plan',
    rehearsal: true,
    agent: 'my-script',
    hostVersions: [],
    models: [],
    approximations: [],
  };
  const totals = { runs: 20, missing: 0, cutLines: 0, costUsd: 0, tokens: 0 };
  storeTrial(machine, cwd, { ...source, ...totals }, [...runsOf('none', 9), ...runsOf('gate', 0)]);
}
