import type { Finding, Fix } from '../model/finding.ts';
import { type FileEdit, planEdit } from '../system/edits.ts';
import { disk } from '../system/file-system.ts';
import { linesWithEnds } from '../system/text.ts';
import { groupBy, uniqueBy } from '../system/values.ts';

function applyFixes(text: string, fixes: readonly Fix[]): string {
  const lines = linesWithEnds(text);
  for (const { line, from, to } of fixes) {
    const before = lines[line - 1];
    if (before !== undefined) lines[line - 1] = before.replace(from, () => to);
  }
  return lines.join('');
}

export function planFixes(findings: readonly Finding[]): FileEdit[] {
  const fixes = findings.flatMap(({ fix }) => (fix ? [{ ...fix, file: disk.realPath(fix.file) ?? fix.file }] : []));
  const distinct = uniqueBy(fixes, ({ file, line, from }) => [file, line, from].join('\0'));
  return Array.from(
    groupBy(distinct, ({ file }) => file),
    ([file, own]) => planEdit(disk, file, (text) => text && applyFixes(text, own)),
  );
}
