import { RuleholdError } from '../system/errors.ts';
import type { Check } from './check.ts';
import { CONFLICT_CHECKS } from './conflicts/index.ts';
import { CONTROL_CHECKS } from './controls/index.ts';
import { HOOK_CHECKS } from './hooks/index.ts';
import { LOADING_CHECKS } from './loading/index.ts';
import { MEASUREMENT_CHECKS } from './measurements/index.ts';
import { MESSAGE_CHECKS } from './messages/index.ts';
import { ORDER_CHECKS } from './order/index.ts';
import { remedyForUnknown, suppressionIncomplete } from './suppression-incomplete.ts';

const knownIds = (): string[] => CHECKS.map(({ id }) => id);

export const CHECK_FAMILIES: Record<string, Check[]> = {
  Conflicts: CONFLICT_CHECKS,
  Loading: LOADING_CHECKS,
  'Hooks that enforce nothing': HOOK_CHECKS,
  'Hook messages': MESSAGE_CHECKS,
  Order: ORDER_CHECKS,
  Controls: CONTROL_CHECKS,
  Measurements: MEASUREMENT_CHECKS,
  Suppressions: [suppressionIncomplete(knownIds)],
};

export const CHECKS: readonly Check[] = Object.values(CHECK_FAMILIES).flat();

export function checkById(id: string, place: { file?: string; line?: number } = {}): Check {
  const check = CHECKS.find((candidate) => candidate.id === id);
  if (check) return check;
  throw new RuleholdError(`There is no check "${id}".`, { ...place, remedy: remedyForUnknown(id, knownIds()) });
}
