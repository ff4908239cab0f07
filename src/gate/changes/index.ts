// The gate asks for a baseline on every call, so all but the test for one loads lazily.
import path from 'node:path';
import type { Decision } from '../../model/call.ts';
import type { Control, PolicyLevel } from '../../model/control.ts';
import { describeError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { gitRootOf } from '../../system/repository.ts';
import { keptFolder, nameFor } from '../content/kept.ts';
import { judgesFiles } from './kinds.ts';

export interface SessionPlace {
  machine: Machine;
  session: string;
}

export interface Stopping extends SessionPlace {
  /** In milliseconds, as `Date.now()` counts. */
  deadline: number;
  hookLevel: PolicyLevel;
  /** A hook has already refused this stop. */
  repeated: boolean;
}

function watchOf(controls: readonly Control[], { machine, session }: SessionPlace) {
  const root = controls.some(judgesFiles) ? gitRootOf(machine.fs, machine.cwd) : undefined;
  if (root === undefined) return undefined;
  const file = path.join(keptFolder(machine, 'baselines'), `${nameFor(session, root)}.json`);
  return { root, file, controls: controls.filter(judgesFiles), exists: machine.fs.stat(file) !== undefined };
}

/**
 * Notes the state of the repository, unless this session has done so. Call it when a session starts and before each
 * call that could change something. It never throws: without a baseline, the stop is not judged.
 */
export async function noteSessionStart(controls: readonly Control[], place: SessionPlace): Promise<void> {
  try {
    const watch = watchOf(controls, place);
    if (watch && !watch.exists) (await import('./watch.ts')).startWatch(watch, place.machine);
  } catch {
    // The call itself is still judged by the gate.
  }
}

/** Reports, once, what the session's changes newly break. It never throws, and never refuses a stop twice running. */
export async function judgeStop(controls: readonly Control[], stopping: Stopping): Promise<Decision> {
  try {
    const watch = watchOf(controls, stopping);
    if (!watch?.exists || stopping.repeated) return { verdict: 'pass' };
    return await (await import('./watch.ts')).reportWatch(watch, stopping);
  } catch (error) {
    return { verdict: 'pass', notice: `The session's changes were not checked. ${describeError(error)}` };
  }
}
