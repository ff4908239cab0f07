import type { RunRecord } from '../../model/run.ts';
import type { Results } from '../runner/records.ts';
import { fisher, leastFisher } from '../statistics/exact-tests.ts';
import { holm } from '../statistics/holm.ts';
import { type Count, type Interval, wilson } from '../statistics/proportion.ts';
import type { ProbeDesign, ProbeScore } from './design.ts';

/** How often one rule won its subject, or was followed where it had no rival. */
export interface Row extends Count {
  arm: string;
  subject: string;
  /** A rule's label, or `several` or `none` for the runs of a contested subject that had no single winner. */
  label: string;
}

export interface ArmTally {
  arm: string;
  /** The runs that the counts are out of. */
  scored: number;
  /** Runs that say nothing about any rule. */
  setApart: { failed: number; timedOut: number; unscored: number; idle: number };
  subjects: { name: string; contested: boolean; rows: (Row & Interval)[] }[];
  /** The width that each run wrapped its prose at, in ascending order. */
  widths: number[];
}

/** One row, measured twice. */
export interface Shift {
  before: Row;
  after: Row;
  /** Fisher's exact test, two-sided, adjusted by Holm's method over all the rows compared. */
  p: number;
  shifted: boolean;
  /** Not even all runs against none would count as a shift. */
  tooSmall: boolean;
}

const NO_WINNER = { several: 'several', none: 'none' };

export const scoresOf = (runs: readonly RunRecord<ProbeScore>[]): ProbeScore[] =>
  runs.flatMap(({ ending, score }) => (ending === 'finished' && score && !score.idle ? score : []));

function winnerOf([first, second]: readonly string[] = []): string {
  return second === undefined ? (first ?? NO_WINNER.none) : NO_WINNER.several;
}

function tallyArm({ subjects }: ProbeDesign, arm: string, runs: readonly RunRecord<ProbeScore>[]): ArmTally {
  const scores = scoresOf(runs);
  const finished = runs.filter(({ ending }) => ending === 'finished');
  return {
    arm,
    scored: scores.length,
    setApart: {
      failed: runs.filter(({ ending }) => ending === 'failed').length,
      timedOut: runs.filter(({ ending }) => ending === 'timed-out').length,
      unscored: finished.filter(({ score }) => !score).length,
      idle: finished.filter(({ score }) => score?.idle).length,
    },
    subjects: subjects.map(({ name, choices }, index) => {
      const winners = scores.map(({ followed }) => winnerOf(followed[index]));
      const rowFor = (label: string) => {
        const count = { events: winners.filter((winner) => winner === label).length, runs: winners.length };
        return { arm, subject: name, label, ...count, ...wilson(count) };
      };
      const contested = choices.length > 1;
      const others = contested ? Object.values(NO_WINNER).filter((label) => winners.includes(label)) : [];
      return { name, contested, rows: [...choices.map(({ label }) => label), ...others].map(rowFor) };
    }),
    widths: scores.flatMap(({ width }) => width ?? []).sort((a, b) => a - b),
  };
}

export const tally = ({ plan, runs }: Results<ProbeDesign, ProbeScore>): ArmTally[] =>
  plan.arms.map((arm) =>
    tallyArm(
      plan.design,
      arm,
      runs.filter((run) => run.arm === arm),
    ),
  );

/** The rows of the rules themselves, in the design's order. */
export const ruleRowsOf = (arms: readonly ArmTally[]): Row[] =>
  arms
    .flatMap(({ subjects }) => subjects.flatMap(({ rows }) => rows))
    .filter(({ label }) => !Object.hasOwn(NO_WINNER, label))
    .map(({ arm, subject, label, events, runs }) => ({ arm, subject, label, events, runs }));

/** Tests all the pairs as one family, so that asking about many rules does not make a shift likelier. */
export function shiftsIn(pairs: readonly (readonly [Row | undefined, Row])[]): Shift[] {
  const measured = pairs.flatMap(([before, after]) =>
    before && before.runs > 0 && after.runs > 0 ? { before, after } : [],
  );
  const adjusted = holm(measured.map(({ before, after }) => fisher(before, after)));
  return measured.map((pair, index) => {
    const p = adjusted[index] ?? 1;
    const tooSmall = leastFisher(pair.before, pair.after) * measured.length >= 0.05;
    return { ...pair, p, shifted: p < 0.05, tooSmall };
  });
}
