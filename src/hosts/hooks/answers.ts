import type { ProcessResult } from '../../system/process.ts';
import { isRecord } from '../../system/values.ts';
import type { HookVerdict } from '../hook-support.ts';

/** The object that a hook printed, if its whole output is one. */
export function printedObject(output: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(output.trim());
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const verdict = (effect: HookVerdict['effect'], why: string, said?: string): HookVerdict => ({
  effect,
  why,
  ...(said?.trim() && { said: said.trim() }),
});

/** Completes "It …". */
export function endingOf({ ending, status }: ProcessResult): string {
  if (ending === 'exited') return `exited ${status}`;
  if (ending === 'timed-out') return 'timed out';
  return ending === 'not-started' ? 'could not be started' : 'was killed';
}

export const failedOpen = (result: ProcessResult): HookVerdict =>
  verdict('none', `${endingOf(result)}, which refuses nothing`, result.stderr);

export const IN_BACKGROUND = verdict('none', 'is async, so the call does not wait for it');

/** For a hook that ended well and printed nothing that the host acts on. */
export function undecided({ stdout }: ProcessResult): HookVerdict {
  if (!/"(deny|block|ask)"|"continue": *false/i.test(stdout)) return verdict('none', 'raised no objection');
  const why = printedObject(stdout) ? 'in a shape that the host ignores' : 'in output that is not one JSON object';
  return verdict('none', `printed a refusal ${why}`, stdout);
}
