import { type Section, sectionsOf } from '../../markdown/sections.ts';
import { numberLines, type SourceLine } from '../../model/source.ts';
import { isTitled } from '../wording.ts';

const holds = ({ line, endLine }: Section, at: number): boolean => at >= line && at <= endLine;

export const sectionsTitled = (text: string, title: string): Section[] =>
  sectionsOf(text).filter(({ heading }) => isTitled(heading, title));

/** The lines of every section with this title, its heading and subsections included. */
export function linesUnder(text: string, title: string): SourceLine[] {
  const sections = sectionsTitled(text, title);
  return numberLines(text).filter(({ line }) => sections.some((section) => holds(section, line)));
}

/** A run of lines from one heading to the next. */
export interface Part {
  /** Outermost first, ending with its own. Empty for the text before the first heading. */
  headings: string[];
  lines: SourceLine[];
}

export function partsOf(text: string): Part[] {
  const lines = numberLines(text);
  const sections = sectionsOf(text);
  const linesUpTo = (start: number, next: Section | undefined) => lines.slice(start - 1, next && next.line - 1);
  let open: Section[] = [];
  const titled = sections.map((section, index) => {
    open = [...open.filter((outer) => holds(outer, section.line)), section];
    return { headings: open.map(({ heading }) => heading), lines: linesUpTo(section.line, sections[index + 1]) };
  });
  return [{ headings: [], lines: linesUpTo(1, sections[0]) }, ...titled];
}
