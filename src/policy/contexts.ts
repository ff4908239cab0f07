import type { Policy } from '../model/policy.ts';
import type { Machine } from '../system/machine.ts';

export interface ContextClues {
  /** From `--context`: previews that context instead of detecting one. */
  chosen?: string;
  payload?: Record<string, unknown>;
}

/** The names of the contexts that hold now. */
export function activeContexts(_policy: Policy, _machine: Machine, { chosen }: ContextClues = {}): string[] {
  return [chosen ?? 'interactive'];
}
