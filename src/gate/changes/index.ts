// The gate asks for a baseline on every call, so all but the test for one loads lazily.
import path from 'node:path';
import type { Decision } from '../../model/call.ts';
import type { Control, PolicyLevel } from '../../model/control.ts';
import type { Setting } from '../../policy/order/tiers.ts';
import { describeError } from '../../system/errors.ts';
import { projectRootOf } from '../../system/repository.ts';
import { keptFolder, nameFor } from '../content/kept.ts';
import { judgesFiles } from './kinds.ts';

export interface SessionPlace extends Setting {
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
  const root = projectRootOf(machine);
  const file = path.join(keptFolder(machine, 'baselines'), `${nameFor(session, root)}.json`);
  return { root, file, controls: controls.filter(judgesFiles), exists: machine.fs.stat(file) !== undefined };
}

/**
 * Notes the policy and the state of the project, unless this session has done so. Call it when a session starts and before each
 * call that could change something. It never throws: without a baseline, the stop is not judged.
 */
export async function noteSessionStart(controls: readonly Control[], place: SessionPlace): Promise<void> {
  try {
    const watch = watchOf(controls, place);
    if (!watch.exists) (await import('./watch.ts')).startWatch(watch, place);
  } catch {
    // The call itself is still judged by the gate.
  }
}

/** Reports, once, what the session's changes newly break. It never throws, and never refuses a stop twice running. */
export async function judgeStop(controls: readonly Control[], stopping: Stopping): Promise<Decision> {
  try {
    const watch = watchOf(controls, stopping);
    if (!watch.exists || stopping.repeated) return { verdict: 'pass' };
    return await (await import('./watch.ts')).reportWatch(watch, stopping);
  } catch (error) {
    return { verdict: 'pass', notice: `The session's changes were not checked. ${describeError(error)}` };
  }
}
