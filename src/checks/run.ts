import type { Finding, Severity } from '../model/finding.ts';
import { placeKey } from '../model/place.ts';
import type { Survey } from '../stack/survey.ts';
import { uniqueBy } from '../system/values.ts';
import type { Check, Problem } from './check.ts';
import { fileLinesOf } from './file-lines.ts';
import { CHECKS, checkById } from './registry.ts';
import { isSuppressed } from './suppressions.ts';

export interface CheckOptions {
  /** Ids to run, even ones that are off. Default: all that are on. */
  only?: readonly string[];
  /** Problems found elsewhere, such as by a model, to be treated like the checks' own. */
  extra?: readonly { check: string; problem: Problem }[];
}

export interface CheckResult {
  findings: Finding[];
  /** How many more an inline comment hides. */
  suppressed: number;
}

export const SEVERITY_RANK: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

function toFinding({ policy }: Survey, check: Check, problem: Problem): Finding {
  const configured = policy.severities[check.id];
  const usual = configured ?? check.severity;
  const own = usual === 'off' ? 'warning' : usual;
  // A check lowers one problem to a note for a reason, such as a settled conflict, that outlasts the policy's setting.
  const keepsItsOwn = configured === undefined || problem.severity === 'note';
  const { severity, ...rest } = problem;
  return { check: check.id, severity: keepsItsOwn ? (severity ?? own) : own, ...rest };
}

function inReadingOrder(
  { severity: a, locations: [here] }: Finding,
  { severity: b, locations: [there] }: Finding,
): number {
  if (a !== b) return SEVERITY_RANK[a] - SEVERITY_RANK[b];
  if (here.file === there.file) return here.line - there.line;
  return here.file < there.file ? -1 : 1;
}

export function runChecks(survey: Survey, { only, extra = [] }: CheckOptions = {}): CheckResult {
  const { policy, machine } = survey;
  for (const id of Object.keys(policy.severities)) checkById(id, policy.severityPlaces?.[id]);
  const chosen =
    only?.map((id) => checkById(id)) ??
    CHECKS.filter(({ id, severity }) => (policy.severities[id] ?? severity) !== 'off');
  const all = chosen.flatMap((check) => {
    const problems = [
      ...check.run(survey),
      ...extra.filter((found) => found.check === check.id).map(({ problem }) => problem),
    ];
    return problems.map((problem) => toFinding(survey, check, problem));
  });
  const distinct = uniqueBy(all, ({ check, message, locations }) =>
    [check, message, locations.map(placeKey)].join('\0'),
  );
  const linesOf = fileLinesOf(machine.fs);
  const findings = distinct.filter((finding) => !isSuppressed(finding, linesOf)).sort(inReadingOrder);
  return { findings, suppressed: distinct.length - findings.length };
}
