import type { AgainstBaseline } from '../../checks/baseline.ts';
import type { FileLines } from '../../checks/file-lines.ts';
import { groupBy } from '../../system/values.ts';
import { counted, listed } from '../../system/words.ts';
import { type Style, wrap } from '../terminal.ts';
import { countFindings, renderFinding } from './text.ts';

export interface CheckReport extends AgainstBaseline {
  suppressed: number;
  checked: { hosts: string[]; contexts: string[]; files: number };
}

// Fifty findings of one kind would bury the one of another.
const MOST_OF_A_KIND = 5;

function closingLines(
  { findings, baselined, mended, suppressed, checked }: CheckReport,
  { colors, width }: Style,
): string[] {
  const fixable = findings.filter(({ fix }) => fix).length;
  const remarks = [
    suppressed > 0 && `${counted(suppressed, 'finding')} suppressed by comments.`,
    baselined > 0 && `${counted(baselined, 'finding')} in the baseline.`,
    mended > 0 && `${counted(mended, 'baseline entry', 'baseline entries')} no longer needed: run --update-baseline.`,
    fixable > 0 && `${counted(fixable, 'finding')} can be mended with --fix.`,
    findings[0] && `To learn about a check: rulehold check --explain ${findings[0].check}`,
  ];
  const scope = `in ${counted(checked.files, 'file')} sent by ${listed(checked.hosts)}.`;
  return [
    ...wrap(`${colors.bold(countFindings(findings))} ${scope}`, width),
    ...remarks.flatMap((remark) => (remark ? [colors.dim(remark)] : [])),
  ];
}

export function renderCheckReport(
  result: CheckReport,
  { linesOf, all }: { linesOf: FileLines; all: boolean },
  style: Style,
): string[] {
  const kinds = groupBy(result.findings, ({ severity, check }) => `${severity} ${check}`);
  const body = [...kinds.values()].flatMap((findings) => {
    const shown = all ? findings : findings.slice(0, MOST_OF_A_KIND);
    const hidden = findings.length - shown.length;
    const more =
      hidden > 0 ? [style.colors.dim(`… and ${hidden} more of ${findings[0].check} (--all shows them)`), ''] : [];
    return [...shown.flatMap((finding) => renderFinding(finding, linesOf, style)), ...more];
  });
  return [...body, ...closingLines(result, style)];
}
