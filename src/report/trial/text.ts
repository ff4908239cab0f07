import type { TrialReport } from '../../measure/trial/report.ts';
import { REHEARSAL_LABEL, renderProvenance } from '../runs.ts';
import { clip, printableLine, type Style, table, widthOf, wrap } from '../terminal.ts';
import { notesOf, sourceOf, type Table, tablesOf } from './tables.ts';

const LONGEST_CELL = 40;

/** A table that is too wide goes on below, with its names again. */
function fitted(rows: string[][], names: number, width: number): string[] {
  const columns = rows[0]?.length ?? 0;
  const upTo = (end: number) =>
    table(
      rows.map((row) => row.slice(0, end)),
      { indent: '  ', right: Array.from({ length: end - names }, (_, index) => names + index) },
    );
  let end = columns;
  while (end > names + 1 && upTo(end).some((line) => widthOf(line) > width)) end--;
  if (end === columns) return upTo(end);
  const rest = rows.map((row) => [...row.slice(0, names), ...row.slice(end)]);
  return [...upTo(end), '', ...fitted(rest, names, width)];
}

function renderTable({ title, header, rows, names, note }: Table, { colors, width }: Style): string[] {
  const safe = (cell: string) => clip(printableLine(cell), LONGEST_CELL);
  const cells = [header.map((cell) => colors.dim(safe(cell))), ...rows.map((row) => row.map(safe))];
  return [
    '',
    colors.bold(printableLine(title)),
    ...fitted(cells, names, width),
    ...(note === undefined ? [] : wrap(note, width, '  ').map((line) => colors.dim(line))),
  ];
}

export function renderText(report: TrialReport, style: Style): string[] {
  const { colors, width } = style;
  const head = report.provenance
    ? renderProvenance(report.provenance, style)
    : [
        ...(report.rehearsal ? wrap(REHEARSAL_LABEL, width).map((line) => colors.yellow(line)) : []),
        colors.bold(printableLine(sourceOf(report))),
      ];
  const notes = notesOf(report).flatMap((note) => wrap(printableLine(note), width, '  - ', '    '));
  return [
    ...head,
    ...tablesOf(report).flatMap((one) => renderTable(one, style)),
    ...(notes.length > 0 ? ['', colors.yellow('Take care'), ...notes] : []),
  ];
}
