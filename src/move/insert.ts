import { splitFrontMatter } from '../markdown/front-matter.ts';
import { rulesInText } from '../markdown/rules.ts';
import { type Section, sectionsOf } from '../markdown/sections.ts';
import { BLOCK_END } from '../policy/order/block.ts';
import { isBlank, lineEndOf, linesWithEnds } from '../system/text.ts';
import type { Excerpt } from './excerpt.ts';

// A title such as "Shop" lends its rules no meaning. One such as "Never do these" does.
const LENDS_MEANING =
  /\b(?:never|not|no|don'?t|avoid|forbidden|prohibited|banned|always|must|only|when|if|before|after)\b/i;
const NAMES_A_FILE = /\.md\b/i;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The whole document as a section: its title if it has a neutral one, else a section of level 0. */
function topOf(text: string, sections: readonly Section[], lines: readonly string[]): Section {
  const [first, ...others] = sections;
  if (first?.level === 1 && others.every(({ level }) => level > 1) && !LENDS_MEANING.test(first.heading)) return first;
  const blockEnd = lines.findIndex((line) => line.includes(BLOCK_END)) + 1;
  return {
    heading: '',
    level: 0,
    line: Math.max(splitFrontMatter(text).bodyLine - 1, blockEnd),
    endLine: lines.length,
  };
}

/** How far `headings` lead into the document, and those that it lacks. */
function descend(
  sections: readonly Section[],
  from: Section,
  headings: readonly string[],
): { section: Section; missing: readonly string[] } {
  const [next, ...rest] = headings;
  const inside = sections.filter(({ line }) => line > from.line && line <= from.endLine);
  const children = inside.filter(
    (inner) => !inside.some(({ line, endLine }) => line < inner.line && inner.line <= endLine),
  );
  const child = next === undefined ? undefined : children.find(({ heading }) => same(heading, next));
  return child ? descend(sections, child, rest) : { section: from, missing: headings };
}

function spliced(lines: readonly string[], after: number, added: readonly string[], lineEnd: string): string {
  let at = after;
  while (at > 0 && isBlank(lines[at - 1])) at--;
  const [above, below] = [lines.slice(0, at).join(''), lines.slice(at)];
  const joinsList = LIST_ITEM.test(lines[at - 1] ?? '') && LIST_ITEM.test(added[0] ?? '');
  const opening = (above === '' || /[\r\n]$/.test(above) ? '' : lineEnd) + (above === '' || joinsList ? '' : lineEnd);
  const closing = isBlank(below[0]) ? '' : lineEnd;
  return above + opening + added.map((line) => line + lineEnd).join('') + closing + below.join('');
}

const meaningsIn = (text: string): string[] =>
  rulesInText('', 'project', text).map(({ leadIns, text: own }) => JSON.stringify([...leadIns, own]));

/**
 * `text` with the rule under the headings that it had. It is unchanged if it already has the rule there, and undefined
 * if there is no place where both the rule and its neighbours keep their meaning.
 */
export function withRule(text: string, excerpt: Pick<Excerpt, 'lines' | 'headings'>): string | undefined {
  const lines = linesWithEnds(text);
  const sections = sectionsOf(text);
  const top = topOf(text, sections, lines);
  const headings = excerpt.headings.filter(
    (heading, depth) => depth > 0 || !(same(heading, top.heading) || NAMES_A_FILE.test(heading)),
  );
  const { section, missing } = descend(sections, top, headings);
  const ownEnd = Math.min(section.endLine, (sections.find(({ line }) => line > section.line)?.line ?? Infinity) - 1);

  const moved = meaningsIn(excerpt.lines.join('\n'));
  const present = meaningsIn(lines.slice(section.line, ownEnd).join(''));
  if (missing.length === 0 && moved.length > 0 && moved.every((meaning) => present.includes(meaning))) return text;

  const newHeadings = missing.flatMap((heading, depth) => [
    `${'#'.repeat(Math.min(6, section.level + depth + 1))} ${heading}`,
    '',
  ]);
  // At the end of its section it could fall under another's "Never:", or into an unclosed code block.
  const places = missing.length > 0 ? [section.endLine] : [ownEnd, section.line];
  const expected = [...meaningsIn(text), ...moved].sort().join();
  return places
    .map((after) => spliced(lines, after, [...newHeadings, ...excerpt.lines], lineEndOf(text)))
    .find((candidate) => meaningsIn(candidate).sort().join() === expected);
}
