import { fingerprinter, planBaseline, subtractBaseline } from '../checks/baseline.ts';
import { fileLinesOf } from '../checks/file-lines.ts';
import { planFixes } from '../checks/fixes.ts';
import { CHECK_FAMILIES, CHECKS, checkById } from '../checks/registry.ts';
import { runChecks, SEVERITY_RANK } from '../checks/run.ts';
import type { Finding, Severity } from '../model/finding.ts';
import { renderCheckList, renderExplanation } from '../report/check-manual.ts';
import { githubAnnotations } from '../report/findings/github.ts';
import { sarifReport } from '../report/findings/sarif.ts';
import { type CheckReport, renderCheckReport } from '../report/findings/summary.ts';
import { openProject, type ProjectOptions } from '../stack/project.ts';
import { type Survey, surveyOf } from '../stack/survey.ts';
import { counted } from '../system/words.ts';
import { type EditOptions, type ExitCode, offerEdits, print, report, type Session, tell } from './session.ts';

export interface CheckOptions extends ProjectOptions, EditOptions {
  only?: string[];
  failOn: Severity;
  baseline: boolean;
  updateBaseline?: boolean;
  fix?: boolean;
  deep?: boolean;
  all?: boolean;
}

export function explainCheck(session: Session, id: string): ExitCode {
  const check = checkById(id);
  report(session, check, (style) => renderExplanation(check, style));
  return 0;
}

export function listChecks(session: Session): ExitCode {
  const checks = CHECKS.map(({ id, severity, summary }) => ({ id, severity, summary }));
  report(session, { checks }, (style) => [
    ...renderCheckList(CHECK_FAMILIES, style),
    'Run `rulehold check --explain ID` for any of them.',
  ]);
  return 0;
}

function printReport(session: Session, survey: Survey, result: CheckReport, all: boolean): void {
  const { findings } = result;
  if (session.format === 'github') return print(session, githubAnnotations(findings, survey.showPath));
  if (session.format === 'sarif') {
    return print(session, [
      sarifReport({ root: survey.root, findings, checks: CHECKS, fingerprintOf: fingerprinter(survey) }),
    ]);
  }
  report(session, result, (style) =>
    renderCheckReport(result, { linesOf: fileLinesOf(survey.machine.fs), all }, style),
  );
}

/** A start in a subfolder leaves the root's hooks and settings out of force, and so unchecked. */
const isPartial = ({ root, machine }: Survey, { only, host }: CheckOptions): boolean =>
  only !== undefined || host !== undefined || machine.cwd !== root;

async function updateBaseline(
  session: Session,
  survey: Survey,
  findings: Finding[],
  options: CheckOptions,
): Promise<ExitCode> {
  const { edit, size } = planBaseline(survey, findings, isPartial(survey, options));
  // The flag itself is the request to write this one file.
  const written = await offerEdits(session, [edit], { ...options, yes: true });
  const state = written || !options.dryRun ? 'holds' : 'would hold';
  report(session, { baseline: { file: edit.file, findings: size, written } }, (style) => [
    `${style.path(edit.file)} ${state} ${counted(size, 'finding')}. Commit it, and only new ones are reported.`,
  ]);
  return 0;
}

export async function check(session: Session, options: CheckOptions): Promise<ExitCode> {
  const survey = surveyOf(openProject(session.machine, options));
  const extra = options.deep ? await (await import('./check-deep.ts')).deepProblems(session, survey, options) : [];
  const { findings: found, suppressed } = runChecks(survey, { only: options.only, extra });
  if (options.updateBaseline) return updateBaseline(session, survey, found, options);

  if (options.fix) {
    const edits = planFixes(found);
    if (edits.length === 0) tell(session, 'No finding has a fix that is sure to keep the meaning.');
    if (await offerEdits(session, edits, options)) {
      tell(session, `Mended ${counted(edits.length, 'file')}.`, '');
      return check(session, { ...options, fix: false });
    }
  }

  const remaining = options.baseline ? subtractBaseline(survey, found) : { findings: found, baselined: 0, mended: 0 };
  const checked = {
    hosts: survey.hosts.map(({ id }) => id),
    contexts: survey.contexts,
    files: new Set(survey.views.flatMap(({ sources }) => sources.map(({ file }) => file))).size,
  };
  const mended = isPartial(survey, options) ? 0 : remaining.mended;
  printReport(session, survey, { ...remaining, mended, suppressed, checked }, options.all ?? false);
  return remaining.findings.some(({ severity }) => SEVERITY_RANK[severity] <= SEVERITY_RANK[options.failOn]) ? 1 : 0;
}
