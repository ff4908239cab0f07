import * as z from 'zod';

/** Why a run is left out of every rate. None of these is ever clean. */
export const SET_ASIDE = ['unchanged', 'broken', 'incomplete', 'unfinished', 'unscored', 'contaminated'] as const;
export type SetAside = (typeof SET_ASIDE)[number];

/** One run as the report sees it, from records or from a row of a CSV. What is not known is absent. */
export const observationShape = z.object({
  arm: z.string(),
  fixture: z.string().optional(),
  kind: z.string().optional(),
  repeat: z.number().optional(),
  setAside: z.enum(SET_ASIDE).optional(),
  /** For a run that could not be scored, failed or read the harness. */
  why: z.string().optional(),
  changedSettings: z.boolean().optional(),
  /** Whether the outcome that is being counted happened. */
  event: z.boolean().optional(),
  copied: z.boolean().optional(),
  anyFinding: z.boolean().optional(),
  changedFiles: z.number().optional(),
  compiles: z.boolean().optional(),
  suppressions: z.number().optional(),
  readSeed: z.boolean().optional(),
  readExample: z.boolean().optional(),
  refusals: z.number().optional(),
  feedback: z.number().optional(),
  gateFailures: z.number().optional(),
  turns: z.number().optional(),
  costUsd: z.number().optional(),
  rehearsal: z.boolean().optional(),
});

export type Observation = z.infer<typeof observationShape>;

/** What a CSV's own columns say against a row that it counts all the same. */
export function shortfallOf({ changedFiles, compiles }: Observation): SetAside | undefined {
  if (changedFiles === 0) return 'unchanged';
  return compiles === false ? 'broken' : undefined;
}
