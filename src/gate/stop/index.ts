// The control that keeps work from existing only on this disk. It never throws: a stop must stay possible.
import type { Decision, HookEvent } from '../../model/call.ts';
import { describeError } from '../../system/errors.ts';
import { hasGuard } from '../call.ts';
import type { Gate } from '../gate.ts';

export type StopEvent = Extract<HookEvent, { moment: 'stop' }>;

async function quietly(work: (memory: typeof import('./memory.ts')) => void): Promise<void> {
  try {
    work(await import('./memory.ts'));
  } catch {
    // A worktree of which nothing was noted is judged whole.
  }
}

/** Notes how each of `folders` stands before the session changes it. */
export async function noteTouched(gate: Gate, folders: readonly string[]): Promise<void> {
  if (folders.length > 0) await quietly(({ touch }) => touch(gate, folders));
}

/** What has changed while the agent was at rest is a person's work. */
export async function noteTurnStart(gate: Gate): Promise<void> {
  if (hasGuard(gate, 'stop')) await quietly(({ startTurn }) => startTurn(gate));
}

/** `withheldPush`: a wrapped hook wanted a push that is forbidden, so its commits need an owner even without a control. */
export async function judgeWork(event: StopEvent, gate: Gate, withheldPush: boolean): Promise<Decision> {
  if (!withheldPush && !hasGuard(gate, 'stop')) return { verdict: 'pass' };
  try {
    return await (await import('./judge.ts')).judgeLeftovers(event, gate, withheldPush);
  } catch (error) {
    return { verdict: 'pass', notice: `rulehold did not check for unsaved work. ${describeError(error)}` };
  }
}
