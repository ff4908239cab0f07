import { numberLines } from '../model/source.ts';
import { blocksOf } from './blocks.ts';

export interface Section {
  heading: string;
  level: number;
  /** The heading's own line. */
  line: number;
  /** The line before the next heading of the same or a higher level, or the last of the file. */
  endLine: number;
}

/** Every section in order; a section holds its subsections. A `#` in code or in a comment starts none. */
export function sectionsOf(text: string): Section[] {
  const lines = numberLines(text);
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const block of blocksOf(lines)) {
    if (block.kind !== 'heading') continue;
    const section = { heading: block.text, level: block.level, line: block.line, endLine: lines.length };
    for (const earlier of open) if (earlier.level >= block.level) earlier.endLine = block.line - 1;
    open = [...open.filter(({ level }) => level < block.level), section];
    sections.push(section);
  }
  return sections;
}
