import { setTimeout as sleep } from 'node:timers/promises';
import type { RunRecord } from '../../model/run.ts';
import type { Attempt, Setback } from './attempt.ts';
import type { Slot } from './plan.ts';
import { budgetFor, type Caps, spendingOf, wouldPassCap } from './spending.ts';

export interface Pace extends Caps {
  parallel: number;
  /** The first wait after a rate limit. Each further one in a row is twice as long. */
  backOffMs?: number;
}

export type Progress =
  | { event: 'ended'; record: RunRecord; left: number; etaMs: number; costUsd: number }
  | { event: 'waiting'; setback: Setback; error: string | undefined; ms: number };

/** Why runs are left unmade. */
export interface Stop {
  setback: Setback;
  error?: string;
}

export interface Work {
  slots: readonly Slot[];
  /** Records of earlier sessions, which count toward the caps. */
  earlier: readonly RunRecord[];
  /** Makes one run and stores its record. */
  attempt: (slot: Slot, budgetUsd: number | undefined) => Promise<Attempt<unknown>>;
  onProgress: (progress: Progress) => void;
}

const FIRST_WAIT_MS = 15_000;
/** How many setbacks in a row end the session. Seven rate limits have waited for about a quarter of an hour. */
const PATIENCE: Record<Setback, number> = { 'rate-limit': 7, 'no-start': 2, cap: 1 };

/** Works through the slots in order, `parallel` at a time. A setback pauses every worker, since they share an account. */
export async function workThrough(
  { slots, earlier, attempt, onProgress }: Work,
  pace: Pace,
): Promise<Stop | undefined> {
  const [queue, records] = [[...slots], [...earlier]];
  let [running, ended, endedMs, inARow, pauses] = [0, 0, 0, 0, 0];
  let pause: Promise<void> | undefined;
  let stop: Stop | undefined;

  const backOff = (setback: Setback, error: string | undefined) => {
    if (++inARow >= PATIENCE[setback]) return void (stop ??= { setback, error });
    const ms = setback === 'rate-limit' ? (pace.backOffMs ?? FIRST_WAIT_MS) * 2 ** (inARow - 1) : 0;
    onProgress({ event: 'waiting', setback, error, ms });
    pauses++;
    pause = sleep(ms);
  };

  const make = async (slot: Slot) => {
    const pausesBefore = pauses;
    const budgetUsd = budgetFor(pace, records, running, Math.min(pace.parallel, slots.length));
    running++;
    const { record, setback } = await attempt(slot, budgetUsd).finally(() => running--);
    records.push(record);
    if (setback) {
      queue.unshift(slot);
      // Runs that were under way together met the same trouble, which counts once.
      if (pauses === pausesBefore) backOff(setback, record.error);
      return;
    }
    inARow = 0;
    const left = slots.length - ++ended;
    endedMs += record.agentMs + record.overheadMs;
    const etaMs = (endedMs / ended) * Math.ceil(left / pace.parallel);
    onProgress({ event: 'ended', record, left, etaMs, ...spendingOf(records) });
  };

  const worker = async () => {
    for (;;) {
      await pause;
      const [slot] = queue;
      if (!slot || stop || wouldPassCap(pace, records, running)) return;
      queue.shift();
      await make(slot).catch((error: unknown) => {
        queue.length = 0;
        throw error;
      });
    }
  };

  // Runs that are under way have been paid for, so they end and are recorded before any error is raised.
  const outcomes = await Promise.allSettled(Array.from({ length: Math.min(pace.parallel, queue.length) }, worker));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return queue.length === 0 ? undefined : (stop ?? { setback: 'cap' });
}
