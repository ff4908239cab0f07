import type { Control, PolicyLevel } from './control.ts';
import type { Severity } from './finding.ts';

/** All levels of `rulehold.yaml`, merged. Plain data, so that the gate can cache it as JSON. */
export interface Policy {
  files: { file: string; level: PolicyLevel }[];
  controls: Control[];
  /** By check id. */
  severities: Record<string, Severity | 'off'>;
}
