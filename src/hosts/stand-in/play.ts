import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import type { Driver, HostRequest } from '../driver.ts';
import { driverOf, type HostRun, runHost } from '../headless/run.ts';
import type { Host } from '../host.ts';
import { type Answer, type ModelRequest, type Script, type Step } from './script.ts';
import { startStandIn } from './server.ts';

export interface PlayedStep {
  step: Step;
  /** What the model was told next: the tool's result or a refusal, and any text that the host added. */
  told?: string;
}

/** A run of a real host with a script in the model's place. It shows what the host does, never what a model would. */
export interface Played extends HostRun {
  requests: ModelRequest[];
  steps: PlayedStep[];
  /** What the model was told at the start. */
  start: string;
  /** All that it was told after that. */
  later: string;
}

const DONE: Answer = { kind: 'say', text: 'Done.' };
// A script that is a function need never end.
const MOST_STEPS = 1000;

function answersFor(driver: Driver, machine: Machine, step: Step): Answer[] {
  if (step.kind === 'call' || step.kind === 'say' || step.kind === 'fail') return [step];
  const placed = step.kind === 'shell' ? step : { ...step, file: path.resolve(machine.cwd, step.file) };
  return driver.callsFor(placed, machine).map((call) => ({ kind: 'call', ...call }));
}

/**
 * Runs the installed host in `machine.cwd` against the stand-in, with a placeholder key. It spends nothing. Hosts write
 * into their home, so `machine` is a scratch one (see `withHome` and `withMirror`). By default every tool is allowed,
 * and the hooks that the host finds do run.
 */
export async function playScript(
  host: Host,
  machine: Machine,
  script: Script,
  options: Partial<HostRequest> = {},
): Promise<Played> {
  const driver = driverOf(host);
  const request: HostRequest = { prompt: 'Begin.', tools: 'all', ...options };
  const requests: ModelRequest[] = [];
  const steps: PlayedStep[] = [];
  let queued: Answer[] = [];
  let position = 0;

  const standIn = await startStandIn(driver.api, (next) => {
    // Hosts also ask their model for titles and summaries. Those requests offer no tools.
    if (next.tools.length === 0 && request.tools !== 'none') return DONE;
    requests.push(next);
    const last = steps.at(-1);
    if (queued.length === 0) {
      if (last) last.told ??= next.added;
      const entry = typeof script === 'function' ? script : script[position++];
      const step = typeof entry === 'function' ? entry(requests) : entry;
      if (!step || steps.length >= MOST_STEPS) return DONE;
      steps.push({ step });
      queued = answersFor(driver, machine, step);
    }
    return queued.shift() ?? DONE;
  });
  try {
    const run = await runHost(host, machine, { ...request, standInUrl: standIn.url });
    const later = requests.slice(1).map(({ added }) => added);
    return { ...run, requests, steps, start: requests[0]?.text ?? '', later: later.join('\n') };
  } finally {
    standIn.close();
  }
}
