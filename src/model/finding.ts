import type { Place } from './place.ts';

export type Severity = 'error' | 'warning' | 'note';

export interface Location extends Place {
  endLine?: number;
  /** This place's part in the finding, such as "forbids it". */
  label?: string;
}

/** Replaces the first `from` on one line. Only for a change that cannot alter meaning. */
export interface Fix extends Place {
  from: string;
  to: string;
}

export interface Finding {
  check: string;
  severity: Severity;
  /** The fault and its consequence. */
  message: string;
  remedy: string;
  /** The first is where to act. */
  locations: [Location, ...Location[]];
  /** The ids of the hosts that it holds for. Absent if it does not depend on the host. */
  hosts?: string[];
  fix?: Fix;
  /** Set when a model, not the offline analysis, made the judgement. */
  modelJudged?: boolean;
}
