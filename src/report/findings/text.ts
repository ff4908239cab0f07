import type { FileLines } from '../../checks/file-lines.ts';
import type { Finding, Location, Severity } from '../../model/finding.ts';
import { counted, listed } from '../../system/words.ts';
import { clip, printable, printableLine, showPlace, type Style, wrap } from '../terminal.ts';

const SEVERITY_COLORS = { error: 'red', warning: 'yellow', note: 'cyan' } as const satisfies Record<Severity, string>;
const MOST_FRAME_LINES = 3;
const MOST_LOCATIONS = 4;

function frame({ file, line, endLine = line, label }: Location, linesOf: FileLines, style: Style): string[] {
  const { colors, width } = style;
  const shown = linesOf(file).slice(line - 1, Math.min(endLine, line + MOST_FRAME_LINES - 1));
  const digits = Math.max(3, String(line + shown.length).length);
  const source = shown.map((text, index) => {
    const gutter = colors.dim(`${String(line + index).padStart(digits)} │`);
    return `  ${gutter} ${clip(printableLine(text.slice(0, width * 4)).trim(), width - digits - 5)}`;
  });
  const note = label === undefined ? '' : `  ${colors.dim(printableLine(label))}`;
  return [
    `  ${colors.underline(showPlace(style, { file, line }))}${note}`,
    ...(shown.join('').trim() === '' ? [] : source),
  ];
}

export function renderFinding(finding: Finding, linesOf: FileLines, style: Style): string[] {
  const { check, severity, message, remedy, locations, hosts, fix, modelJudged } = finding;
  const { colors, width } = style;
  const tags = [hosts?.join(', '), modelJudged && 'model-judged', fix && 'fixable'].filter(Boolean);
  const heading = `${colors[SEVERITY_COLORS[severity]](colors.bold(severity))} ${colors.bold(printableLine(check))}`;
  const hidden = locations.length - MOST_LOCATIONS;
  return [
    tags.length === 0 ? heading : `${heading} ${colors.dim(`(${tags.join('; ')})`)}`,
    ...wrap(printable(message), width, '  '),
    ...locations.slice(0, MOST_LOCATIONS).flatMap((location) => frame(location, linesOf, style)),
    ...(hidden > 0 ? [colors.dim(`  and ${counted(hidden, 'more place')}`)] : []),
    ...wrap(`${colors.green('→')} ${printable(remedy)}`, width, '  ', '    '),
    '',
  ];
}

/** "1 error and 2 notes", or "No findings". */
export function countFindings(findings: readonly Finding[]): string {
  const counts = Object.keys(SEVERITY_COLORS).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count === 0 ? [] : [counted(count, severity)];
  });
  return counts.length === 0 ? 'No findings' : listed(counts);
}
