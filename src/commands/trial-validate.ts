import { chosen, loadTrial, type Trial, TRIAL_FOLDER } from '../measure/trial/definition.ts';
import { type Judge, withJudge } from '../measure/trial/judge.ts';
import { validateTrial, type Validation } from '../measure/trial/validate.ts';
import { renderValidation, renderValidationSummary } from '../report/trial/validation.ts';
import { tryGit } from '../system/git.ts';
import { counted } from '../system/words.ts';
import { type ExitCode, print, report, say, type Session, tell } from './session.ts';

/** The repository's trial with only the named fixtures and arms. */
export function openTrial(session: Session, names: { fixtures?: string[]; arms?: string[] }): Trial {
  const { machine } = session;
  const trial = loadTrial(machine);
  const [fixtures, arms] = [chosen('fixture', trial.fixtures, names.fixtures), chosen('arm', trial.arms, names.arms)];
  const status = ['status', '--porcelain', '--untracked-files=no', '--', '.', `:!${TRIAL_FOLDER}`];
  if (tryGit({ cwd: trial.root, env: machine.env }, status)) {
    say(session, `Uncommitted changes are left out: every run starts from ${trial.commit.slice(0, 7)}.`);
  }
  return { ...trial, fixtures, arms };
}

/** Says what it will run, and hands `show` each fixture's lines as it is done. */
export function validateAloud(
  session: Session,
  trial: Trial,
  judge: Judge,
  show: (lines: string[]) => void,
): Promise<Validation[]> {
  const { machine, style } = session;
  const names = trial.fixtures.map(({ name }) => name);
  const notice = `Checking ${counted(names.length, 'fixture')} in scratch copies, with this repository's linter, compiler and tests.`;
  say(session, notice);
  tell(session, '');
  return validateTrial(machine, trial, judge, (validation) => show(renderValidation(validation, names, style)));
}

export async function trialValidate(session: Session, fixtures: string[]): Promise<ExitCode> {
  const trial = openTrial(session, { fixtures });
  const show = (lines: string[]) => (session.format === 'text' ? print(session, lines) : tell(session, ...lines));
  const all = await withJudge(session.machine, trial, (judge) => validateAloud(session, trial, judge, show));
  const valid = all.every((validation) => validation.valid);
  report(session, { commit: trial.commit, valid, fixtures: all }, (style) => renderValidationSummary(all, style));
  return valid ? 0 : 1;
}
