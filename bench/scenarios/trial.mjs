// The sample's seven fixtures in four arms, five times each, through the pinned Claude Code and the scripted stand-in.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, PROJECT, withPlace } from '../place.mjs';

const RUNS = 140;
const MOST_OVERHEAD_MS = 500;
const HOSTS_BIN = path.resolve(process.env.HOSTS_BIN ?? path.join(PROJECT, '.tools/node_modules/.bin'));

const job = `trial: own overhead a run, over a rehearsal of ${RUNS}`;
const mean = (numbers) => numbers.reduce((total, number) => total + number, 0) / numbers.length;

/** Loopback as the only network, and an /etc without this machine's agent settings. */
const JAIL = [
  ...(process.getuid?.() === 0 ? [] : ['--map-root-user']),
  ...'--net --mount --pid --fork --kill-child --mount-proc sh'.split(' '),
  path.join(PROJECT, 'scripts/jail.sh'),
];

function rehearse({ root, env: bare }) {
  const env = { ...bare, PATH: [HOSTS_BIN, bare.PATH].join(path.delimiter) };
  const options = { cwd: root, env, encoding: 'utf8' };
  if (spawnSync('unshare', [...JAIL, 'true'], options).status !== 0)
    return { note: 'skipped: it needs Linux namespaces' };
  spawnSync(process.execPath, [BIN, 'trial', 'init', '--sample', 'sample'], options);
  const plan = ['--host', 'claude', '--arms', 'none,docs,gate,lint-after', '--runs', '5', '--dry-run'];
  const command = [BIN, '-C', 'sample', 'trial', 'run', ...plan, '--out', '../records', '--format', 'json'];
  const began = performance.now();
  const { status, stdout } = spawnSync('unshare', [...JAIL, process.execPath, ...command], options);
  const seconds = Math.round((performance.now() - began) / 1000);
  if (status !== 0) return { note: `failed with exit ${status}`, failed: true };
  const counts = JSON.parse(stdout)
    .arms.map(({ events, runs }) => `${events}/${runs}`)
    .join(' ');
  if (counts !== '35/35 0/35 0/35 0/35') return { note: `counted ${counts}`, failed: true };

  const lines = fs.readFileSync(path.join(root, 'records/runs.jsonl'), 'utf8').trim().split('\n');
  const records = lines.map((line) => JSON.parse(line)).filter(({ score }) => score);
  const ms = mean(records.map(({ overheadMs, score }) => overheadMs - score.checkingMs));
  const [checking, agent] = [({ score }) => score.checkingMs, ({ agentMs }) => agentMs].map((pick) =>
    Math.round(mean(records.map(pick))),
  );
  return {
    ms,
    note: `mean; beside it ${checking} ms of lint, compiler and test, and ${agent} ms of agent and hooks; ${seconds} s in all`,
    failed: ms >= MOST_OVERHEAD_MS,
  };
}

export default async function* trial() {
  // Never the agent that happens to be on the PATH.
  const result = fs.existsSync(path.join(HOSTS_BIN, 'claude'))
    ? await withPlace({}, rehearse)
    : { note: 'skipped: `npm run test:hosts` installs the pinned agent' };
  yield { job, tool: 'rulehold', ...result };
}
