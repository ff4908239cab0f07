import path from 'node:path';
import type { Decision } from '../../model/call.ts';
import type { Control } from '../../model/control.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { memoize } from '../../system/values.ts';
import { forgetOlderThan, keep, recall } from '../content/kept.ts';
import { mayRunRepositoryCode } from '../trust.ts';
import { type Baseline, changesSince, takeBaseline } from './baseline.ts';
import type { Stopping } from './index.ts';
import { judgeEach, stopDecision, unreported } from './stop.ts';

/** One session's watch on one repository. `file` holds its baseline. */
interface Watch {
  root: string;
  file: string;
  controls: Control[];
}

const KEPT_FOR_MS = 7 * 24 * 60 * 60 * 1000;

const isBaseline = (record: object): record is Baseline =>
  ['tips', 'dirt', 'reported'].every((key) => Array.isArray(Reflect.get(record, key)));

export function startWatch({ root, file, controls }: Watch, machine: Machine): void {
  forgetOlderThan(machine, path.dirname(file), KEPT_FOR_MS);
  const baseline = takeBaseline(controls, machine, { cwd: root, env: machine.env });
  // A parallel call may have been quicker, and its baseline is the earlier one.
  if (machine.fs.stat(file) === undefined) keep(file, baseline);
}

export async function reportWatch({ root, file, controls }: Watch, stopping: Stopping): Promise<Decision> {
  const { machine, deadline, hookLevel } = stopping;
  const baseline = recall(machine, file);
  if (!baseline || !isBaseline(baseline)) throw new RuleholdError('The baseline is damaged.', { file });
  const changes = changesSince(baseline, controls, machine, { cwd: root, env: machine.env });
  const isTrusted = memoize((folder: string) => mayRunRepositoryCode(machine, folder, hookLevel));
  const { breaches, notices } = await judgeEach(controls, changes, { machine, deadline, isTrusted });
  const reported = new Set(baseline.reported);
  const fresh = unreported(breaches, reported);
  // Saved before it is said: a report that could not be recorded would come back at every stop.
  if (fresh.length > 0) keep(file, { ...baseline, reported: [...reported] });
  return stopDecision({ breaches: fresh, notices }, root);
}
