import path from 'node:path';
import lockfile from 'proper-lockfile';
import * as z from 'zod';
import type { Plan } from '../../model/run.ts';
import { writeAtomically } from '../../system/edits.ts';
import { codeOf, RuleholdError } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import { appendJsonLine } from '../../system/json-lines.ts';
import type { Machine } from '../../system/machine.ts';
import { withJanitor } from '../../workspace/janitor.ts';
import { attemptRun } from './attempt.ts';
import type { Arm } from './experiment.ts';
import { type Shard, type Slot, slotKey, slotsOf } from './plan.ts';
import { anotherPlan, PLAN_FILE, readResults, recordsFileOf, type Results } from './records.ts';
import { type Pace, type Progress, type Stop, workThrough } from './schedule.ts';

export interface RunSettings extends Pace {
  /** Where the records go. Runs that it already holds are not made again. */
  folder: string;
  shard?: Shard;
  timeoutMs: number;
  hostVersion?: string;
}

const STALE_LOCK_MS = 5000;

function storedResults(plan: Plan, folder: string): Results | undefined {
  if (!disk.stat(path.join(folder, PLAN_FILE))) return undefined;
  const results = readResults(disk, [folder], { kind: plan.kind, design: z.unknown(), score: z.unknown() });
  if (results.plan.id !== plan.id) throw anotherPlan(results.plan.id, plan.id, { file: folder });
  return results;
}

/** The runs that this shard has yet to make, and the records of those that it has made. */
export function workLeft(plan: Plan, { folder, shard }: Pick<RunSettings, 'folder' | 'shard'>) {
  const { runs = [], uncounted = [], plan: stored = plan } = storedResults(plan, folder) ?? {};
  const all = slotsOf(plan, shard);
  const [done, own] = [new Set(runs.map(slotKey)), new Set(all.map(slotKey))];
  return {
    slots: all.filter((slot) => !done.has(slotKey(slot))),
    earlier: [...runs, ...uncounted].filter((record) => own.has(slotKey(record))),
    total: all.length,
    mostRuns: Math.max(plan.runs, stored.runs),
  };
}

/** Keeps a second rulehold from paying for the same runs. The lock of a killed one goes stale, and is waited out. */
async function lock(file: string): Promise<() => Promise<void>> {
  const retries = { retries: 14, factor: 1, minTimeout: STALE_LOCK_MS / 10 };
  try {
    // Slow scoring can hold up the lock's renewal. The worst that follows is a run made twice, which counts once.
    return await lockfile.lock(file, {
      realpath: false,
      stale: STALE_LOCK_MS,
      retries,
      onCompromised: () => undefined,
    });
  } catch (error) {
    if (codeOf(error) !== 'ELOCKED') throw error;
    throw new RuleholdError('Another rulehold is making these runs.', {
      file,
      remedy: 'Wait for it, or give each a --shard.',
    });
  }
}

/** Makes the runs of `plan` that its folder lacks, and records each as it ends. Says why, if it leaves some unmade. */
export async function runPlan(
  machine: Machine,
  plan: Plan,
  arms: readonly Arm<unknown>[],
  settings: RunSettings,
  onProgress: (progress: Progress) => void,
): Promise<Stop | undefined> {
  const { folder, shard, timeoutMs, hostVersion } = settings;
  const file = recordsFileOf(folder, shard);
  const stored = { ...plan, runs: workLeft(plan, settings).mostRuns };
  writeAtomically(path.join(folder, PLAN_FILE), `${JSON.stringify(stored, undefined, 2)}\n`, { ownerOnly: true });
  const unlock = await lock(file);
  try {
    return await withJanitor(machine, (janitor) => {
      const attempt = async ({ arm: name, repeat }: Slot, budgetUsd: number | undefined) => {
        const arm = arms.find((candidate) => candidate.name === name);
        if (!arm) throw new Error(`The plan names an arm that the experiment lacks: ${name}`);
        const made = await attemptRun({ plan, janitor, folder, hostVersion, timeoutMs }, arm, repeat, budgetUsd);
        appendJsonLine(file, made.record, { durable: true });
        return made;
      };
      return workThrough({ ...workLeft(plan, settings), attempt, onProgress }, settings);
    });
  } finally {
    await unlock().catch(() => undefined);
  }
}
