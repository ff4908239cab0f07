import type { Amendment } from '../gate/changes/amendments.ts';
import type { Breach } from '../gate/content/judge.ts';
import type { Control } from '../model/control.ts';
import type { Finding, Severity } from '../model/finding.ts';
import { counted, listed } from '../system/words.ts';
import { countFindings, renderFinding } from './findings/text.ts';
import { printableLine, type Style, wrap } from './terminal.ts';

/** `check` is the control's id. `rule` is the linter's rule, or `write`, `regex`, `pattern`, `suppression` or `lock`. */
type EnforceFinding = Finding & { rule: string };

export interface EnforceReport {
  findings: EnforceFinding[];
  base: string | null;
  changedFiles: number;
  controls: string[];
  /** The controls that were not applied, because they hold only in other contexts. */
  otherContexts: string[];
}

const SEVERITIES: Record<Control['mode'], Severity> = { deny: 'error', ask: 'warning', log: 'note' };

function remedyOf({ message, owner, guard }: Control): string {
  if (message !== undefined) return message;
  if (guard.kind !== 'write') return 'Change the code so that it passes.';
  return owner === undefined ? 'Leave this file as the base has it.' : `Leave this change to ${owner}.`;
}

function messageOf({ guard }: Control, { rule, message }: Breach['findings'][number]): string {
  if (guard.kind === 'write') return `This file is protected. ${message}`;
  return guard.kind === 'lint' && rule !== 'suppression' ? `${message} (${rule})` : message;
}

export const enforceFindings = (breaches: readonly Breach[], showPath: (file: string) => string): EnforceFinding[] =>
  breaches.flatMap(({ control, findings }) =>
    findings.map((finding): EnforceFinding => ({
      check: control.id,
      rule: finding.rule,
      severity: SEVERITIES[control.mode],
      message: messageOf(control, finding),
      remedy: `${remedyOf(control)} (${showPath(control.file)}:${control.line})`,
      locations: [{ file: finding.file, line: finding.line }],
    })),
  );

/** A person may amend a hard rule, and a diff does not show who wrote it. */
export const amendmentNote = ({ id, file }: Amendment): EnforceFinding => ({
  check: id,
  rule: 'lock',
  severity: 'note',
  message: 'This change amends locked text.',
  remedy: 'Check that a person decided on it.',
  locations: [{ file, line: 1 }],
});

function closingLines({ findings, changedFiles, controls, otherContexts }: EnforceReport, since: string): string[] {
  const judged = `${countFindings(findings)} in ${counted(changedFiles, 'file')} changed since ${since}, by ${counted(controls.length, 'control')}.`;
  const none = `${findings.length > 0 ? 'Nothing else' : 'Nothing'} was checked: no write, content or lint control holds in the policy as ${since} has it.`;
  const skipped = `Not applied in this context: ${listed(otherContexts)}. Choose another with --context.`;
  return [controls.length > 0 ? judged : none, ...(otherContexts.length > 0 ? [skipped] : [])];
}

export function renderEnforceReport(
  result: EnforceReport,
  { breaches, since }: { breaches: readonly Breach[]; since: string },
  style: Style,
): string[] {
  // The judged line is shown, which under --staged need not be the one on disk.
  const sources = breaches.flatMap(({ findings }) => findings);
  const body = result.findings.flatMap((finding, index) => {
    const { line = 1, source = '' } = sources[index] ?? {};
    return renderFinding(finding, () => Object.assign([], { [line - 1]: source }), style);
  });
  return [...body, ...closingLines(result, since).flatMap((line) => wrap(printableLine(line), style.width))];
}
