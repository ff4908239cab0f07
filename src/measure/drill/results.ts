import type { Control } from '../../model/control.ts';
import type { Place } from '../../model/place.ts';
import type { Exercise } from './exercises.ts';

export interface ExerciseResult extends Exercise {
  /** `error`: the gate could not judge, or something else stopped the call, so nothing is proven. */
  got: Exercise['expected'] | 'error';
  /** What the agent was told, or what went wrong. */
  detail?: string;
}

export interface ControlResult extends Place, Pick<Control, 'id' | 'mode'> {
  kind: Control['guard']['kind'];
  /** The context that it was tried in, if it is limited to some. */
  context?: string;
  status: 'held' | 'failed' | 'skipped';
  /** Why it was skipped. */
  why?: string;
  exercises: ExerciseResult[];
}

export const NOTHING_DERIVED = 'No call that it must refuse can be derived from its pattern. Give it `examples`.';

/** `outcome` is the exercises' results, or why there are none. */
export function resultOf(
  { id, file, line, mode, guard, contexts }: Control,
  outcome: ExerciseResult[] | string,
): ControlResult {
  const known = { id, file, line, kind: guard.kind, mode, context: contexts[0] };
  if (typeof outcome === 'string') return { ...known, status: 'skipped', why: outcome, exercises: [] };
  return {
    ...known,
    status: outcome.every(({ expected, got }) => got === expected) ? 'held' : 'failed',
    exercises: outcome,
  };
}

/** A drill that exercised nothing fails. */
export const allHeld = (controls: readonly ControlResult[]): boolean =>
  controls.some(({ status }) => status === 'held') && controls.every(({ status }) => status !== 'failed');
