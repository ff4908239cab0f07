import { hostOf } from '../measure/runner/agent.ts';
import { provenanceOf } from '../measure/runner/provenance.ts';
import type { Trial } from '../measure/trial/definition.ts';
import { experimentOf, lackOf } from '../measure/trial/experiment.ts';
import { type Judge, withJudge } from '../measure/trial/judge.ts';
import { counting, observationsOf, TRIAL_SHAPES } from '../measure/trial/records.ts';
import { storeTrial } from '../measure/trial/stored.ts';
import { isKnownValid } from '../measure/trial/validate.ts';
import type { Agent } from '../model/run.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath, statePath } from '../system/machine.ts';
import { listed } from '../system/words.ts';
import { agentFor } from './run-agent.ts';
import { runExperiment, type RunOptions } from './run-experiment.ts';
import { type ExitCode, say, type Session, tell } from './session.ts';
import { printTrial } from './trial-report.ts';
import { openTrial, validateAloud } from './trial-validate.ts';

export interface TrialRunOptions extends RunOptions {
  arms?: string[];
}

/** An arm that cannot be run is refused if the person named it, and otherwise left out. */
function withPossibleArms(session: Session, trial: Trial, agent: Agent, wereNamed: boolean): Trial {
  const arms = trial.arms.filter((arm) => {
    const lack = lackOf(arm, trial, hostOf(agent));
    if (lack === undefined) return true;
    if (wereNamed)
      throw new RuleholdError(`The arm ${arm.name} needs ${lack}.`, { remedy: 'Add it, or leave the arm out.' });
    say(session, `Leaving out the arm ${arm.name}: it needs ${lack}.`);
    return false;
  });
  return { ...trial, arms };
}

async function requireValid(session: Session, trial: Trial, judge: Judge): Promise<void> {
  const fixtures = trial.fixtures.filter((fixture) => !isKnownValid(session.machine, trial, fixture));
  if (fixtures.length === 0) return;
  const all = await validateAloud(session, { ...trial, fixtures }, judge, (lines) => tell(session, ...lines));
  tell(session, '');
  const invalid = all.filter(({ valid }) => !valid).map(({ fixture }) => fixture);
  if (invalid.length === 0) return;
  throw new RuleholdError(`No agent was started: ${listed(invalid)} would measure nothing.`, {
    remedy: 'Mend what failed.',
  });
}

export async function trialRun(session: Session, fixtures: string[], options: TrialRunOptions): Promise<ExitCode> {
  const { machine } = session;
  const whole = openTrial(session, { fixtures, arms: options.arms });
  const agent = agentFor(session, options);
  const trial = withPossibleArms(session, whole, agent, options.arms !== undefined);
  const records =
    options.out === undefined ? statePath(machine, 'runs') : resolvePath(machine, machine.cwd, options.out);
  const results = await withJudge(machine, trial, async (judge) => {
    await requireValid(session, trial, judge);
    const experiment = experimentOf(machine, trial, judge, records);
    return runExperiment(session, { experiment, shapes: TRIAL_SHAPES, agent }, options);
  });
  const [provenance, observations] = [provenanceOf(results), observationsOf(results)];
  printTrial(session, { provenance, observations: counting('copied', observations) }, 'copied');
  storeTrial(machine, trial.root, provenance, observations);
  return 0;
}
