import type { Policy } from '../model/policy.ts';
import type { Source } from '../model/source.ts';
import type { Machine } from '../system/machine.ts';

/** The text that the policy declares a runner or a brief to add in these contexts. */
export function injectedSources(_policy: Policy, _machine: Machine, _contexts: readonly string[]): Source[] {
  return [];
}
