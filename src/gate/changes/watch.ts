import path from 'node:path';
import type { Decision } from '../../model/call.ts';
import type { Control } from '../../model/control.ts';
import type { Policy } from '../../model/policy.ts';
import { RuleholdError } from '../../system/errors.ts';
import { displayPath } from '../../system/machine.ts';
import { gitRootOf } from '../../system/repository.ts';
import { isRecord, memoize, uniqueBy } from '../../system/values.ts';
import { forgetOlderThan, keep, recall } from '../content/kept.ts';
import { mayRunRepositoryCode } from '../trust.ts';
import { type Baseline, changesSince, takeBaseline } from './baseline.ts';
import { brokenSeals, type Seal, sealsOf } from './guarded.ts';
import type { SessionPlace, Stopping } from './index.ts';
import { judgeEach, stopDecision, unreported } from './stop.ts';

/** One session's watch on one project. `file` holds its start. */
interface Watch {
  root: string;
  file: string;
  /** Those on files that hold now. */
  controls: Control[];
}

/** All that the stop is judged against, so that a session cannot lift its own controls. */
interface Start {
  time: number;
  policy: Policy;
  contexts: readonly string[];
  controls: Control[];
  seals: Seal[];
  /** Absent outside git. */
  baseline?: Baseline;
  /** Digests of the findings that have been reported. */
  reported: string[];
}

const KEPT_FOR_MS = 7 * 24 * 60 * 60 * 1000;

const isStart = (record: object): record is Start =>
  isRecord(Reflect.get(record, 'policy')) &&
  ['contexts', 'controls', 'seals', 'reported'].every((key) => Array.isArray(Reflect.get(record, key)));

export function startWatch({ root, file, controls }: Watch, { machine, policy, contexts }: SessionPlace): void {
  forgetOlderThan(machine, path.dirname(file), KEPT_FOR_MS);
  const time = Date.now();
  const seals = sealsOf({ machine, policy, contexts, now: time });
  const isInGit = gitRootOf(machine.fs, root) !== undefined;
  const baseline = isInGit ? takeBaseline(controls, machine, { cwd: root, env: machine.env }) : undefined;
  const start: Start = { time, policy, contexts, controls, seals, baseline, reported: [] };
  // A parallel call may have been quicker, and its start is the earlier one.
  if (machine.fs.stat(file) === undefined) keep(file, start);
}

export async function reportWatch({ root, file, controls: present }: Watch, stopping: Stopping): Promise<Decision> {
  const { machine, deadline, hookLevel } = stopping;
  const start = recall(machine, file);
  if (!start || !isStart(start)) throw new RuleholdError('The baseline is damaged.', { file });
  const { policy, contexts, baseline } = start;
  const controls = uniqueBy([...start.controls, ...present], (control) => `${control.file}\n${control.id}`);
  const changes = baseline && changesSince(baseline, controls, machine, { cwd: root, env: machine.env });
  const isTrusted = memoize((folder: string) => mayRunRepositoryCode(machine, folder, hookLevel));
  const { breaches = [], notices = [] } = changes
    ? await judgeEach(controls, changes, { machine, deadline, isTrusted })
    : {};
  const ownOf = (seals: Seal[]) =>
    seals.filter((one) => !changes?.onlyArrived(machine.fs.realPath(one.file) ?? one.file));
  const broken = brokenSeals(ownOf(start.seals), ownOf(sealsOf({ machine, policy, contexts, now: start.time })));

  const reported = new Set(start.reported);
  const fresh = unreported([...broken, ...breaches], reported);
  // Saved before it is said: a report that could not be recorded would come back at every stop.
  if (fresh.length > 0) keep(file, { ...start, reported: [...reported] });
  return stopDecision(fresh, notices, (name) => displayPath(machine, root, name));
}
