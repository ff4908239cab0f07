import MarkdownIt, { type Token } from 'markdown-it';
import { splitFrontMatter } from '../markdown/front-matter.ts';
import { ruleOnLine } from '../markdown/rules.ts';
import { sectionsOf } from '../markdown/sections.ts';
import { isBlank, lineEndOf, linesWithEnds, splitLines } from '../system/text.ts';

/** A rule, made to stand by itself. */
export interface Excerpt {
  /** The rule with its sub-items and examples, below copies of the lines that introduce it. */
  lines: string[];
  headings: string[];
  /** The text without the rule. */
  rest: string;
}

/** A block and the blocks inside it. Lines count from 0, and `end` is the first line after it. */
interface Node {
  type: string;
  start: number;
  end: number;
  children: Node[];
}

const parser = new MarkdownIt({ html: true });
const INTRODUCES = /(?:[:：][*_]{0,2}|^\*\*[^*]+\*\*)\s*$/;
// Of numbered items, only the first can follow a line of prose. Any other would be read as more of that prose.
const LATER_ITEM = /^\s*(?!1[.)])\d+[.)]\s/;
const SUPPRESSION = /^\s*<!-- ?rulehold-ignore\b.*-->\s*$/;
// Prompts wrap Markdown in tags such as <rules>, which CommonMark would read as one opaque block.
const LONE_TAG = /^\s*<\/?[a-z][\w-]*(?:\s[^<>]*)?>\s*$/i;

const isList = (node: Node | undefined): boolean => node?.type.endsWith('_list') ?? false;

function treeOf(lines: readonly string[], bodyStart: number): Node {
  const tokens: Token[] = [];
  const body = lines.map((line, index) => (index < bodyStart || LONE_TAG.test(line) ? '' : line));
  parser.block.parse(body.join('\n'), parser, {}, tokens);
  const root: Node = { type: 'root', start: 0, end: lines.length, children: [] };
  const open = [root];
  for (const { type, map, nesting } of tokens) {
    if (nesting === -1) open.pop();
    if (nesting === -1 || type === 'inline') continue;
    const node: Node = { type: type.replace(/_open$/, ''), start: map?.[0] ?? 0, end: map?.[1] ?? 0, children: [] };
    while (node.end > node.start && isBlank(body[node.end - 1])) node.end--;
    open.at(-1)?.children.push(node);
    if (nesting === 1) open.push(node);
  }
  return root;
}

function pathTo(node: Node, index: number): Node[] {
  const child = node.children.find(({ start, end }) => start <= index && index < end);
  return child ? [node, ...pathTo(child, index)] : [node];
}

interface Range {
  start: number;
  end: number;
}

/** A line of prose, with the list or example that it announces. */
function paragraphRange(
  text: string,
  lines: readonly string[],
  [parent, paragraph]: [Node, Node],
  index: number,
): Range {
  const rule = ruleOnLine({ file: '', line: index + 1 }, text);
  const own = rule ? { start: rule.line - 1, end: rule.endLine } : { start: index, end: index + 1 };
  const next = parent.children[parent.children.indexOf(paragraph) + 1];
  const announces = own.end === paragraph.end && INTRODUCES.test(lines[own.end - 1] ?? '');
  return next && announces && next.type !== 'heading' && next.type !== 'paragraph' ? { ...own, end: next.end } : own;
}

/** The lines that give the last of `nodes` its meaning, outermost first. `emptied` marks one that then introduces nothing. */
function leadInsOf(lines: readonly string[], nodes: readonly Node[]): (Range & { emptied: boolean })[] {
  return nodes.slice(0, -1).flatMap((node, depth) => {
    const [parent, child] = [nodes[depth - 1], nodes[depth + 1]];
    const [first] = node.children;
    const holdsOnlyRule = nodes
      .slice(depth)
      .every((inner) => inner === nodes.at(-1) || inner.children.length <= (inner.type === 'list_item' ? 2 : 1));
    const announces = (range: Range) => INTRODUCES.test(lines[range.end - 1] ?? '');
    if (node.type === 'table')
      return [{ start: node.start, end: node.start + 2, emptied: child?.children.length === 1 }];
    if (node.type === 'list_item' && first && first !== child)
      return [{ start: node.start, end: first.end, emptied: holdsOnlyRule && announces(first) }];
    const before =
      parent?.type === 'root' && isList(node) ? parent.children[parent.children.indexOf(node) - 1] : undefined;
    if (before?.type !== 'paragraph' || !announces(before)) return [];
    return [{ start: before.start, end: node.start, emptied: holdsOnlyRule && before.end - before.start === 1 }];
  });
}

function without(text: string, { start, end }: Range, opensList: boolean): string {
  const lines = linesWithEnds(text);
  const [above, below] = [lines.slice(0, start), lines.slice(end)];
  if (isBlank(above.at(-1))) {
    // Of the blank lines on both sides of a gap, one is enough.
    if (below.length === 0) above.pop();
    else if (isBlank(below[0])) below.shift();
  } else if (opensList && LATER_ITEM.test(below[0] ?? '')) {
    above.push(lineEndOf(text));
  }
  return [...above, ...below].join('');
}

/** The lines of `ranges`, one below the other. */
function stacked(lines: readonly string[], ranges: readonly Range[]): string[] {
  const taken: string[] = [];
  for (const { start, end } of ranges) {
    if (!isBlank(taken.at(-1)) && LATER_ITEM.test(lines[start] ?? '')) taken.push('');
    taken.push(...lines.slice(start, end));
  }
  return taken;
}

/** Undefined if no rule or import stands on `line`. */
export function cutRule(text: string, line: number): Excerpt | undefined {
  const lines = splitLines(text);
  const path = pathTo(treeOf(lines, splitFrontMatter(text).bodyLine - 1), line - 1);
  const itemAt = path.findLastIndex(
    ({ type }) => type === 'list_item' || (type === 'tr' && !path.some((node) => node.type === 'thead')),
  );
  const nodes = itemAt === -1 ? path : path.slice(0, itemAt + 1);
  const [parent, node] = nodes.slice(-2);
  if (!parent || !node || (itemAt === -1 && node.type !== 'paragraph')) return undefined;

  const own: Range =
    itemAt === -1 ? paragraphRange(text, lines, [parent, node], line - 1) : { start: node.start, end: node.end };
  // A comment at the margin belongs to the rule below it, though Markdown may count it to the item above.
  while (own.end - 1 > own.start && SUPPRESSION.test(lines[own.end - 1] ?? '')) own.end--;
  while (SUPPRESSION.test(lines[own.start - 1] ?? '')) own.start--;
  const leadIns = leadInsOf(lines, nodes);
  const firstEmptied = leadIns.findLastIndex(({ emptied }) => !emptied) + 1;
  const gap = { start: leadIns[firstEmptied]?.start ?? own.start, end: own.end };
  const opensList = nodes.some(({ type, start }) => type === 'ordered_list' && start === gap.start);
  return {
    lines: stacked(lines, [...leadIns, own]),
    headings: sectionsOf(text)
      .filter((section) => section.line < line && line <= section.endLine)
      .map(({ heading }) => heading),
    rest: without(text, gap, opensList),
  };
}
