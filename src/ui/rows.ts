import { blocksOf } from '../markdown/blocks.ts';
import type { Rule } from '../model/rule.ts';
import type { SourceLine } from '../model/source.ts';
import type { PageRule, Passage, Row } from '../page/data.ts';

const MARKER = /^([ \t]*)(\||[-*+](?=\s)|\d{1,9}[.)](?=\s))?/;
const DEEPEST = 4;

/** How a rule stands in its list, going by its first line as written. */
export function shapeOf({ leadIns }: Rule, written: string): Pick<PageRule, 'marker' | 'depth'> {
  const [, indent = '', marker] = MARKER.exec(written) ?? [];
  const depth = Math.min(leadIns.length, Math.floor(indent.replaceAll('\t', '  ').length / 2), DEEPEST);
  return { marker: marker?.replace(/[*+]/, '-'), depth: depth || undefined };
}

/** Every line that is not blank, as a rule, a heading, a table's header or a verbatim passage. */
export function rowsOf(lines: readonly SourceLine[], rules: readonly Rule[], indexOf: (rule: Rule) => number): Row[] {
  const ruleAt = new Map(rules.map((rule) => [rule.line, rule]));
  // The rules have been parsed already, and most lines are rules.
  const others = lines.map((own) => (ruleAt.get(own.line)?.endLine === own.line ? { ...own, text: '' } : own));
  const titles = blocksOf(others).filter(({ kind }) => kind === 'heading' || kind === 'header');
  const titleAt = new Map(titles.map((block) => [block.line, block]));
  const rows: Row[] = [];
  let coveredTo = 0;
  let passage: Passage | undefined;
  let gap = '';
  for (const { line, text } of lines) {
    if (line <= coveredTo) continue;
    const [rule, title] = [ruleAt.get(line), titleAt.get(line)];
    if (rule) {
      rows.push(indexOf(rule));
      coveredTo = rule.endLine;
    } else if (title) {
      rows.push({ kind: title.kind === 'heading' ? 'heading' : 'header', line, text: title.text });
      // A table's header and an underlined heading each take a second line.
      coveredTo = title.kind === 'heading' && text.includes('#') ? line : line + 1;
    } else if (text.trim() === '') {
      gap += '\n';
    } else {
      // An import has a row to itself, so that the page can say what became of it.
      const standsAlone = text.startsWith('@') || passage?.text.startsWith('@');
      if (passage && passage === rows.at(-1) && !standsAlone) passage.text += `${gap}\n${text}`;
      else rows.push((passage = { kind: 'verbatim', line, text }));
      gap = '';
    }
  }
  return rows;
}
