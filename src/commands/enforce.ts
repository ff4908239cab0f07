import { judgeChanges } from '../gate/changes/judge.ts';
import { openReview, type Range } from '../gate/changes/since.ts';
import { scopeOf } from '../gate/content/scope.ts';
import { amendmentNote, enforceFindings, renderEnforceReport } from '../report/enforce.ts';
import { githubAnnotations } from '../report/findings/github.ts';
import { printable, printableLine } from '../report/terminal.ts';
import { type ExitCode, print, report, type Session, tell } from './session.ts';

// A CI job lints once, so a server that it starts should not stay. Before a commit, a warm one is welcome.
const BRIEF_SERVER = { RULEHOLD_LINT_IDLE_SECONDS: '3' };

export async function enforce(session: Session, options: Range & { timeout: number }): Promise<ExitCode> {
  const { env } = session.machine;
  const machine = { ...session.machine, env: options.staged ? env : { ...BRIEF_SERVER, ...env } };
  const review = openReview(machine, options);
  const { base, controls, dormant, differences } = review;
  for (const control of controls) {
    const covers = scopeOf(control, machine);
    if (control.guard.kind === 'lint' && differences.some(({ file, after }) => after && covers(file))) {
      tell(session, printableLine(`Running ${control.guard.command ?? 'ESLint'} for control ${control.id}.`));
    }
  }
  // Whoever runs this command in a repository has chosen to run its linter.
  const judging = { machine, deadline: Date.now() + options.timeout * 1000, isTrusted: () => true };
  const { breaches, notices } = await judgeChanges(controls, review, judging);
  if (notices.length > 0) tell(session, ...notices.map(printable));

  const result = {
    findings: [...enforceFindings(breaches, session.showPath), ...review.amendments.map(amendmentNote)],
    base: base ?? null,
    changedFiles: differences.length,
    controls: controls.map(({ id }) => id),
    otherContexts: dormant.map(({ id }) => id),
  };
  if (session.format === 'github') print(session, githubAnnotations(result.findings, session.showPath));
  else
    report(session, result, (style) =>
      renderEnforceReport(result, { breaches, since: options.since ?? 'HEAD' }, style),
    );
  return result.findings.some(({ severity }) => severity === 'error') ? 1 : 0;
}
