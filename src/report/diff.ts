import { structuredPatch } from 'diff';
import type { FileEdit } from '../system/edits.ts';
import { printable, type Style } from './terminal.ts';

/** The hunks of an edit, as lines of a unified diff. */
export function diffLines({ before = '', after = '' }: FileEdit): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 2 });
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map((line) => line.replace(/\r$/, '')),
  ]);
}

function describeEdit({ before, after }: FileEdit): string {
  if (before === undefined) return ' (new file)';
  return after === undefined ? ' (deleted)' : '';
}

export function renderEdit(edit: FileEdit, { colors, path }: Style): string[] {
  const paints: Record<string, (text: string) => string> = { '+': colors.green, '-': colors.red, '@': colors.dim };
  const lines = diffLines(edit).map((line) => (paints[line.charAt(0)] ?? String)(printable(line)));
  return [colors.bold(path(edit.file)) + describeEdit(edit), ...lines];
}
