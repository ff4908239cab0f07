import type { TrialReport } from '../../measure/trial/report.ts';
import { escaped, tableRow } from '../markdown.ts';
import { REHEARSAL_LABEL } from '../runs.ts';
import { notesOf, sourceOf, type Table, tablesOf } from './tables.ts';

const renderTable = ({ title, header, rows, names, note }: Table): string[] => [
  '',
  `## ${escaped(title)}`,
  '',
  tableRow(header),
  `|${header.map((_, column) => (column < names ? '---' : '--:')).join('|')}|`,
  ...rows.map(tableRow),
  ...(note === undefined ? [] : ['', escaped(note)]),
];

export function renderMarkdown(report: TrialReport): string[] {
  const notes = notesOf(report).map((note) => `- ${escaped(note)}`);
  return [
    '# Trial',
    ...(report.rehearsal ? ['', `**${REHEARSAL_LABEL}**`] : []),
    '',
    escaped(sourceOf(report)),
    ...tablesOf(report).flatMap(renderTable),
    ...(notes.length > 0 ? ['', '## Take care', '', ...notes] : []),
  ];
}
