import pLimit from 'p-limit';
import { writeAtomically } from '../../system/edits.ts';
import { VERSION } from '../../system/installation.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { fingerprint } from '../runner/plan.ts';
import { CHECKS } from './checks.ts';
import { definitionOf, type Fixture, type Trial } from './definition.ts';
import type { Judge } from './judge.ts';

export interface Validation {
  fixture: string;
  valid: boolean;
  /** Without a test, a run that does only part of the task can count as clean. */
  hasTest: boolean;
  checks: { check: string; claim: string; passed: boolean; why: string | undefined }[];
}

const AT_A_TIME = 2;
const PASSED = 'passed\n';

/** Its name holds all that the checks depend on, installed packages aside. */
const stampOf = (machine: Machine, trial: Trial, fixture: Fixture): string | undefined =>
  statePath(
    machine,
    'trials',
    'valid',
    fingerprint([VERSION, trial.root, definitionOf({ ...trial, arms: [], fixtures: [fixture] })]),
  );

/** Whether the fixture has passed as it now is, on this commit. */
export function isKnownValid(machine: Machine, trial: Trial, fixture: Fixture): boolean {
  const stamp = stampOf(machine, trial, fixture);
  return stamp !== undefined && peekText(machine.fs, stamp) === PASSED;
}

async function validateFixture(machine: Machine, trial: Trial, fixture: Fixture, judge: Judge): Promise<Validation> {
  const checks: Validation['checks'] = [];
  for (const { id, claim, fault } of CHECKS) {
    const why = await fault(fixture, judge, trial);
    checks.push({ check: id, claim, passed: why === undefined, why });
  }
  const valid = checks.every(({ passed }) => passed);
  const stamp = stampOf(machine, trial, fixture);
  if (stamp !== undefined) writeAtomically(stamp, valid ? PASSED : '', { ownerOnly: true });
  return { fixture: fixture.name, valid, hasTest: fixture.test !== undefined, checks };
}

/** Runs the five checks on each of the trial's fixtures. Throws if a linter or compiler cannot run at all. */
export async function validateTrial(
  machine: Machine,
  trial: Trial,
  judge: Judge,
  onDone: (validation: Validation) => void,
): Promise<Validation[]> {
  const limit = pLimit(AT_A_TIME);
  const failures: unknown[] = [];
  const validate = async (fixture: Fixture) => {
    const validation = await validateFixture(machine, trial, fixture, judge);
    onDone(validation);
    return validation;
  };
  // What is under way ends before an error is raised, since the judge's checkout is removed then.
  const all = await limit.map(trial.fixtures, async (fixture) =>
    failures.length > 0 ? undefined : validate(fixture).catch((error: unknown) => void failures.push(error)),
  );
  if (failures.length > 0) throw failures[0];
  return all.flatMap((validation) => validation ?? []);
}
