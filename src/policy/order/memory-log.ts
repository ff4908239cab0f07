import { sectionsOf } from '../../markdown/sections.ts';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import { RuleholdError } from '../../system/errors.ts';
import { lineEndOf, linesWithEnds } from '../../system/text.ts';
import { logFileOf, logMark, type Memory, type MemoryConflict } from './memories.ts';
import { sectionsTitled } from './sections.ts';
import { type Setting, tiersOf } from './tiers.ts';

export const dateNote = ({ date }: Memory): string => (date ? `${date.time.slice(0, 10)}, by ${date.from}` : 'no date');

/** It cites the two and quotes neither, so that the retired instruction does not come back through the log. */
function entryFor({ id, subject, memories }: MemoryConflict, showPath: (file: string) => string): string {
  const [applied, retired] = memories.map(
    (memory) => `\`${showPath(memory.file)}:${memory.line}\` (${dateNote(memory)})`,
  );
  return `- Two memories disagree on ${subject}. Applied: ${applied}. Candidate to retire: ${retired}. ${logMark(id)}`;
}

/** Adds the entries after the section's own last line of text, before any subsection; or else at the end. */
function withEntries(text: string, title: string | undefined, entries: readonly string[]): string {
  const lineEnd = lineEndOf(text);
  const [section] = title === undefined ? [] : sectionsTitled(text, title);
  const next = section && sectionsOf(text).find(({ line }) => line > section.line);
  const lines = linesWithEnds(text);
  const last = lines.slice(0, next && next.line - 1).findLastIndex((line) => line.trim() !== '');
  const heading = title !== undefined && !section ? [`## ${title}`, ''] : [];
  const continuesList = heading.length === 0 && /^\s*[-*+] /.test(lines[last] ?? '');
  const added = [...(last === -1 || continuesList ? [] : ['']), ...heading, ...entries, ''].join(lineEnd);
  const before = lines.slice(0, last + 1).join('');
  return before + (before === '' || before.endsWith('\n') ? '' : lineEnd) + added + lines.slice(last + 1).join('');
}

/** The edit that logs each decided conflict that is not yet in the log. */
export function planMemoryLog(
  setting: Setting & { showPath: (file: string) => string },
  conflicts: readonly MemoryConflict[],
): FileEdit {
  const { memoryLog } = setting.policy;
  const file = logFileOf(setting);
  if (!memoryLog || file === undefined) {
    throw new RuleholdError('The policy names no log for conflicts between memories.', {
      remedy: 'Add memories: { log: "NOTES.md#Errors & Corrections" }.',
    });
  }
  const { section } = memoryLog;
  const isMarkdown = /\.(?:md|markdown)$/i.test(setting.machine.fs.realPath(file) ?? file);
  const tiers = tiersOf(setting, { file, headings: section === undefined ? [] : [section] });
  if (!isMarkdown || tiers.some((tier) => tier?.locked)) {
    const message = isMarkdown ? 'The log is in a locked tier.' : 'The log is not a Markdown file.';
    throw new RuleholdError(message, { file: memoryLog.file, line: memoryLog.line, remedy: 'Name another place.' });
  }
  const fresh = conflicts.filter(({ decided, logged }) => decided && !logged);
  const entries = fresh.map((conflict) => entryFor(conflict, setting.showPath));
  return planEdit(setting.machine.fs, file, (text) =>
    entries.length === 0 ? text : withEntries(text ?? '', section, entries),
  );
}
