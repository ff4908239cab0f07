import type { Provenance } from '../runner/provenance.ts';
import { type Analysis, analyse } from './analysis.ts';
import type { Observation } from './observation.ts';
import { type Warning, warningsFor } from './warnings.ts';

/** Runs to report on, and where they came from: records, or CSV files. */
export interface Evidence {
  observations: Observation[];
  provenance?: Provenance;
  files?: string[];
}

export interface TrialReport extends Analysis, Omit<Evidence, 'observations'> {
  /** What `events` counts. */
  outcome: string;
  rehearsal: boolean;
  warnings: Warning[];
}

export function reportOn({ observations, ...source }: Evidence, outcome: string): TrialReport {
  const analysis = analyse(observations);
  const rehearsal = source.provenance?.rehearsal ?? observations.some((run) => run.rehearsal);
  return { outcome, rehearsal, ...source, ...analysis, warnings: warningsFor(analysis, observations) };
}
