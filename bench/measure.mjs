// Times whole processes. Each run is paired with a run of `node -e 0`, so that load on the machine cancels out.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TIMEOUT_MS = 180_000;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** Runs `node ARGS` in the place, and adds `ms` to the result. `input` is a text, or a function that makes one. */
export function timeNode({ cwd, env }, args, input) {
  const start = performance.now();
  const result = spawnSync(process.execPath, args, {
    cwd,
    env,
    input: typeof input === 'function' ? input() : input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  return { ...result, ms: performance.now() - start };
}

/** Peak memory comes from a run of its own, because the reporter that is loaded for it takes time. */
function runWithPeak(place, args, input) {
  const [reporter, record] = ['peak.cjs', 'peak.txt'].map((name) => path.join(place.root, name));
  fs.writeFileSync(record, '0');
  fs.writeFileSync(
    reporter,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(record)}, String(process.resourceUsage().maxRSS)));`,
  );
  const result = timeNode(place, ['--require', reporter, ...args], input);
  return { ...result, peakMb: Number(fs.readFileSync(record, 'utf8')) / 1024 };
}

/**
 * One row of the table. `didTheJob` judges the first run, which also warms the caches: a wrong answer is not timed.
 * A first run of over ten seconds is the only one.
 */
export function measure(place, { job, tool, args, input, runs, didTheJob }) {
  timeNode(place, ['-e', '0']);
  const first = runWithPeak(place, args, input);
  if (first.error) return { job, tool, note: `no answer in ${TIMEOUT_MS / 1000} s` };
  if (!didTheJob(first)) return { job, tool, note: `failed with exit ${first.status ?? first.signal}`, failed: true };
  const isSlow = first.ms > 10_000;
  const { peakMb } = isSlow ? first : runWithPeak(place, args, input);
  const pairs = Array.from({ length: isSlow ? 1 : runs }, () => ({
    ms: isSlow ? first.ms : timeNode(place, args, input).ms,
    bare: timeNode(place, ['-e', '0']).ms,
  }));
  return {
    job,
    tool,
    ms: median(pairs.map(({ ms }) => ms)),
    ratio: median(pairs.map(({ ms, bare }) => ms / bare)),
    peakMb,
    note: isSlow ? 'one run' : '',
  };
}
