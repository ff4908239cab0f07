import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { withScratch, writeFiles } from '../../workspace/scratch.ts';
import type { HostRequest } from '../driver.ts';
import type { Host } from '../host.ts';
import { driverOf, runHost, withEmptyHome } from './run.ts';

/** A scratch home that holds the user's login and choice of model, and none of their hooks, plugins or instructions. */
export function withSignedInHome(host: Host, machine: Machine, home: string): Machine & { home: string } {
  const moved = withEmptyHome(host, machine, home);
  writeFiles(home, driverOf(host).accountFiles(machine));
  return moved;
}

export interface HostAnswer {
  text: string;
  model?: string;
  costUsd?: number;
}

/** Asks the user's own host one question, with its tools off, from an empty folder. This spends their tokens. */
export function askHost(
  host: Host,
  machine: Machine,
  question: string,
  options: Pick<HostRequest, 'model' | 'timeoutMs' | 'signal' | 'standInUrl'> = {},
): Promise<HostAnswer> {
  return withScratch(machine, async (scratch) => {
    const cwd = path.join(scratch, 'empty');
    writeFiles(cwd, { '.keep': '' });
    const apart = { ...withSignedInHome(host, machine, path.join(scratch, 'home')), cwd };
    const run = await runHost(host, apart, { ...options, prompt: question, tools: 'none', inert: true });
    if (run.ending === 'finished') return { text: run.replies.at(-1) ?? '', model: run.model, costUsd: run.costUsd };
    throw new RuleholdError(`${host.name} gave no answer (${run.error ?? run.ending}).`, {
      remedy: run.ending === 'failed' ? 'Check that it is signed in, or set its API key.' : 'Try again later.',
    });
  });
}
