import type { RunRecord } from '../../model/run.ts';
import { agentName } from './agent.ts';
import type { Results } from './records.ts';
import { spendingOf } from './spending.ts';

/** Where a set of counts came from. No report shows counts without it. */
export interface Provenance {
  plan: string;
  rehearsal: boolean;
  /** The host's name, or the command template. */
  agent: string;
  /** More than one means that it changed along the way. */
  hostVersions: string[];
  models: string[];
  /** The day of the last run. */
  date?: string;
  runs: number;
  missing: number;
  cutLines: number;
  costUsd: number;
  tokens: number;
  approximations: string[];
}

export function provenanceOf({ plan, runs, uncounted, missing, cutLines }: Results): Provenance {
  const distinct = (pick: (run: RunRecord) => string | string[] | undefined) => [
    ...new Set(runs.flatMap((run) => pick(run) ?? [])),
  ];
  return {
    plan: plan.id,
    rehearsal: plan.rehearsal,
    agent: agentName(plan.agent),
    hostVersions: distinct(({ hostVersion }) => hostVersion),
    models: distinct(({ model }) => model),
    date: distinct(({ date }) => date.slice(0, 10))
      .sort()
      .at(-1),
    runs: runs.length,
    missing,
    cutLines,
    ...spendingOf([...runs, ...uncounted]),
    approximations: distinct(({ approximations }) => approximations),
  };
}
