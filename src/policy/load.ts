import type { Policy } from '../model/policy.ts';
import type { Machine } from '../system/machine.ts';

export function loadPolicy(_machine: Machine): Policy {
  return { files: [], controls: [], severities: {} };
}
