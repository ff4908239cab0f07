import * as z from 'zod';
import type { RunRecord } from '../../model/run.ts';
import { RuleholdError } from '../../system/errors.ts';
import { didYouMean } from '../../system/suggest.ts';
import type { Results, Shapes } from '../runner/records.ts';
import { columnName } from './csv-table.ts';
import type { Observation, SetAside } from './observation.ts';

const text = z.string();
const count = z.int().nonnegative();

const designShape = z.object({
  commit: text,
  /** A hash of the settings, the arms and the fixtures. */
  definition: text,
  /** The runner's arms: each is one arm of the trial on one fixture. */
  cells: z.array(z.object({ name: text, arm: text, fixture: text, kind: text.optional() })),
});

const scoreShape = z.object({
  copied: z.boolean(),
  /** Every new finding, of any rule, whatever comments would silence it. */
  findings: z.array(z.object({ file: text, line: count, rule: text })),
  suppressions: count,
  changed: z.array(text),
  /** The linter's and compiler's settings that the agent changed. Scoring went by the committed ones. */
  changedSettings: z.array(text),
  compiles: z.boolean().optional(),
  passesTest: z.boolean().optional(),
  /** Absent for an agent that does not report its calls. */
  read: z.object({ files: z.array(text), seed: z.boolean(), example: z.boolean() }).optional(),
  /** What shows that it read the harness. */
  contamination: text.optional(),
  gate: z.object({ refusals: count, feedback: count, failures: count }).optional(),
  /** The part of the record's `overheadMs` that went to the linter, the compiler and the test. */
  checkingMs: count,
});

export type Design = z.infer<typeof designShape>;
export type Score = z.infer<typeof scoreShape>;

export const TRIAL_SHAPES: Shapes<Design, Score> = { kind: 'trial', design: designShape, score: scoreShape };

function setAsideFor({ ending, score }: RunRecord<Score>): SetAside | undefined {
  if (!score) return 'unscored';
  if (score.contamination !== undefined) return 'contaminated';
  if (ending !== 'finished') return 'unfinished';
  if (score.changed.length === 0) return 'unchanged';
  if (score.compiles === false) return 'broken';
  return score.passesTest === false ? 'incomplete' : undefined;
}

/** In the order of the design, which the tables then keep. */
export function observationsOf({ plan, runs }: Results<Design, Score>): Observation[] {
  return plan.design.cells.flatMap(({ name, ...cell }) =>
    runs
      .filter((run) => run.arm === name)
      .map((run) => {
        const { repeat, score, turns, costUsd, rehearsal } = run;
        return {
          ...cell,
          repeat,
          setAside: setAsideFor(run),
          why: run.scoreError ?? score?.contamination ?? run.error,
          changedSettings: score && score.changedSettings.length > 0,
          copied: score?.copied,
          anyFinding: score && score.findings.length > 0,
          changedFiles: score?.changed.length,
          compiles: score?.compiles,
          suppressions: score?.suppressions,
          readSeed: score?.read?.seed,
          readExample: score?.read?.example,
          refusals: score?.gate?.refusals,
          feedback: score?.gate?.feedback,
          gateFailures: score?.gate?.failures,
          turns: turns || undefined,
          costUsd,
          rehearsal,
        };
      }),
  );
}

/** Chooses which of a record's two outcomes is the event. */
export function counting(outcome: string, observations: readonly Observation[]): Observation[] {
  const [name, known] = [columnName(outcome), ['copied', 'any_finding']];
  if (!known.includes(name)) {
    throw new RuleholdError(`Records have no outcome "${outcome}".`, { remedy: didYouMean(name, known) });
  }
  return observations.map((run) => ({ ...run, event: name === 'copied' ? run.copied : run.anyFinding }));
}
