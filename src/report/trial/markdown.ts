import type { TrialReport } from '../../measure/trial/report.ts';
import { printableLine } from '../terminal.ts';
import { notesOf, REHEARSAL_LABEL, sourceOf, type Table, tablesOf } from './tables.ts';

const escaped = (text: string): string => printableLine(text).replace(/[\\`*_[\]<>|&~]/g, '\\$&');

const rowOf = (cells: readonly string[]): string => `| ${cells.map(escaped).join(' | ')} |`;

const renderTable = ({ title, header, rows, names, note }: Table): string[] => [
  '',
  `## ${escaped(title)}`,
  '',
  rowOf(header),
  `|${header.map((_, column) => (column < names ? '---' : '--:')).join('|')}|`,
  ...rows.map(rowOf),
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
