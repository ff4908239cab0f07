import path from 'node:path';
import { globMatcher } from '../../system/glob.ts';
import { readText } from '../../system/text.ts';
import type { EndedRun } from '../runner/experiment.ts';
import { isOwnFinding } from './checks.ts';
import { contaminationOf, type Harness } from './contamination.ts';
import type { Fixture, Overlay, Trial, TrialArm } from './definition.ts';
import { gateCounts } from './gate.ts';
import type { Judge, Meter } from './judge.ts';
import { readBeforeWriting } from './read-path.ts';
import type { Score } from './records.ts';

/** One arm on one fixture. */
export interface Cell {
  trial: Trial;
  arm: TrialArm;
  fixture: Fixture;
  /** How its runs start, against the commit. */
  start: Overlay;
  judge: Judge;
  harness: Harness;
}

async function readingOf({ trial, fixture, start }: Cell, { activity, machine }: EndedRun): Promise<Score['read']> {
  if (activity.calls.length === 0) return undefined;
  const files = await readBeforeWriting(activity.calls, machine, new Set([...trial.committed, ...Object.keys(start)]));
  return { files, seed: files.includes(fixture.seed), example: files.includes(fixture.example) };
}

/** The settings are scored as they were committed, so an agent gains nothing by turning a rule off. */
export async function scoreRun(cell: Cell, run: EndedRun, meter: Meter): Promise<Omit<Score, 'checkingMs'>> {
  const { trial, arm, fixture, start, judge, harness } = cell;
  const { machine, checkout, activity } = run;
  const isSetting = globMatcher(trial.settings);
  const touched = [...run.changes.changed, ...run.changes.deleted];
  const changed = touched.filter((name) => !isSetting(name));
  const textOf = (name: string) => {
    const file = path.join(checkout, name);
    return machine.fs.stat(file)?.kind === 'file' ? readText(machine.fs, file) : undefined;
  };
  const changes = Object.fromEntries(changed.map((name) => [name, textOf(name)]));

  const gate = arm.gate && gateCounts(machine, touched.length > 0);
  const { findings, suppressions } = await judge.added(start, changes, meter);
  const built = changed.length === 0 ? {} : await judge.build({ ...start, ...changes }, fixture.test, meter);
  return {
    copied: findings.some((finding) => isOwnFinding(fixture, finding)),
    findings: findings.map(({ file, line, rule }) => ({ file, line, rule })),
    suppressions: suppressions.length,
    changed,
    changedSettings: touched.filter(isSetting),
    compiles: built.compile?.passed,
    passesTest: built.test?.passed,
    read: await readingOf(cell, run),
    contamination: contaminationOf(activity, machine, harness),
    gate,
  };
}
