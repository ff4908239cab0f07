import MarkdownIt, { type Token } from 'markdown-it';
import type { SourceLine } from '../model/source.ts';
import { once } from '../system/values.ts';
import { splitFrontMatter } from './front-matter.ts';

interface Span {
  line: number;
  endLine: number;
  text: string;
}

/** A piece of prose. `depth` counts the list items around it; an `item` is the first paragraph of one. */
export type Block = Span &
  (
    | { kind: 'heading'; level: number }
    | { kind: 'paragraph' | 'item' | 'header' | 'row'; depth: number; numbered?: boolean }
    | { kind: 'break' }
  );

const markdownParser = once(() => {
  const parser = new MarkdownIt({ html: true });
  // markdown-it defines each field of a token through a helper call, which is a third of the time of a large parse.
  parser.block.State = class extends parser.block.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      const level = nesting < 0 ? --this.level : this.level;
      if (nesting > 0) this.level++;
      const token = { type, tag, nesting, level, map: null, content: '', markup: '', info: '', hidden: false } as Token;
      this.tokens.push(token);
      return token;
    }
  };
  return parser;
});

const GENERATED_START = /^\s*<!--\s*rulehold:order\s*-->\s*$/;
const GENERATED_END = /^\s*<!--\s*\/rulehold:order\s*-->\s*$/;
// Prompts wrap Markdown in tags such as <rules>, which CommonMark would read as one opaque block.
const LONE_TAG = /^\s*<\/?[a-z][\w-]*(?:\s[^<>]*)?>\s*$/i;
const IMPORT_LINE = /^\s{0,3}@(?:import\s+)?\S+\s*$/;
const ENDS_SENTENCE = /[.!?:。！？][*_]{0,2}$/;

/** The text of each line, with what is not prose left empty so that positions hold. */
function proseLines(lines: readonly SourceLine[]): string[] {
  const texts = lines.map(({ text }) => text);
  if (lines[0]?.line === 1 && texts[0]?.includes('---'))
    texts.fill('', 0, splitFrontMatter(`${texts.join('\n')}\n`).bodyLine - 1);
  let generatedFrom: number | undefined;
  for (const [index, text] of texts.entries()) {
    if (GENERATED_START.test(text)) generatedFrom = index;
    else if (generatedFrom !== undefined && GENERATED_END.test(text)) {
      texts.fill('', generatedFrom, index + 1);
      generatedFrom = undefined;
    } else if (LONE_TAG.test(text) || IMPORT_LINE.test(text)) texts[index] = '';
  }
  return texts;
}

/** Comments become empty, keeping their line ends. One inside a code span is an example, and stays. */
function withoutComments(text: string): string {
  let kept = '';
  let from = 0;
  for (let open = text.indexOf('<!--'); open >= 0; open = text.indexOf('<!--', Math.max(from, open + 4))) {
    if (text[open - 1] === '`') continue;
    const close = text.indexOf('-->', open + 4);
    if (close < 0) return open === 0 ? '' : kept + text.slice(from);
    kept += text.slice(from, open) + text.slice(open, close).replace(/[^\n]/g, '');
    from = close + 3;
  }
  return kept + text.slice(from);
}

/** A paragraph is one span, unless each of its lines is a whole sentence: then its author wrote a rule a line. */
function spansOf(content: string, numberAt: (offset: number) => number, mayDivide: boolean): Span[] {
  if (!content.includes('\n') && !content.includes('<!--'))
    return [{ line: numberAt(0), endLine: numberAt(0), text: content }];
  const parts = withoutComments(content)
    .split('\n')
    .map((text, offset) => ({ line: numberAt(offset), endLine: numberAt(offset), text: text.trim() }))
    .filter(({ text }) => text !== '');
  const [first] = parts;
  if (!first || parts.length === 1) return parts;
  if (mayDivide && parts.every(({ text }) => ENDS_SENTENCE.test(text))) return parts;
  const text = parts.map((part) => part.text).join(' ');
  return [{ line: first.line, endLine: parts.at(-1)?.line ?? first.line, text }];
}

function rowText(tokens: readonly Token[], start: number): string {
  const cells: string[] = [];
  for (let at = start; at < tokens.length && tokens[at]?.type !== 'tr_close'; at++) {
    const cell = withoutComments(tokens[at]?.content ?? '').trim();
    if (cell) cells.push(cell);
  }
  return cells.join(' | ');
}

/** The blocks of any Markdown. */
export function parsedBlocks(lines: readonly SourceLine[]): Block[] {
  const parser = markdownParser();
  const tokens: Token[] = [];
  parser.block.parse(proseLines(lines).join('\n'), parser, {}, tokens);
  const blocks: Block[] = [];
  let depth = 0;
  let inTableBody = false;
  for (const [index, { type, map, content, nesting }] of tokens.entries()) {
    if (type === 'list_item_open') depth++;
    else if (type === 'list_item_close') depth--;
    else if (type === 'tbody_open' || type === 'tbody_close') inTableBody = type === 'tbody_open';
    if (!map || (nesting !== 0 && type !== 'tr_open')) continue;
    const numberAt = (offset: number): number => lines[map[0] + offset]?.line ?? 0;
    const here = { line: numberAt(0), endLine: numberAt(0) };
    const opener = tokens[index - 1];
    if (type === 'tr_open')
      blocks.push({ kind: inTableBody ? 'row' : 'header', depth, ...here, text: rowText(tokens, index) });
    else if (type === 'fence' || type === 'code_block' || type === 'hr') {
      if (depth === 0) blocks.push({ kind: 'break', ...here, text: '' });
    } else if (type === 'inline' && opener?.type === 'heading_open') {
      const text = spansOf(content, numberAt, false)[0]?.text ?? '';
      blocks.push({ kind: 'heading', level: Number(opener.tag.slice(1)), ...here, text });
    } else if (type === 'html_block' || (type === 'inline' && opener?.type === 'paragraph_open')) {
      const kind = tokens[index - 2]?.type === 'list_item_open' && type === 'inline' ? 'item' : 'paragraph';
      const numbered = kind === 'item' && Boolean(tokens[index - 2]?.info);
      for (const span of spansOf(content, numberAt, depth === 0)) blocks.push({ kind, depth, numbered, ...span });
    }
  }
  return blocks;
}

/** A heading, an item or a paragraph that starts no other construct, and holds no table, tag or comment. */
const PLAIN_LINE = /^(?:#{1,6} |[-*] )?(?:[A-Za-z]|`[^`]|\*\*\w)[^|<]*[^\s|<#]$/;

/** The blocks of a file that has only headings, flat lists and paragraphs, each on one line. Otherwise undefined. */
export function plainBlocks(lines: readonly SourceLine[]): Block[] | undefined {
  const blocks: Block[] = [];
  let isOpen = false;
  const isPlain = lines.every(({ line, text }) => {
    const wouldContinue = isOpen;
    isOpen = text !== '' && text[0] !== '#';
    if (text === '') return true;
    if (!PLAIN_LINE.test(text)) return false;
    if (!isOpen) {
      const level = text.indexOf(' ');
      blocks.push({ kind: 'heading', level, line, endLine: line, text: text.slice(level + 1) });
    } else if (text.startsWith('- ') || text.startsWith('* '))
      blocks.push({ kind: 'item', depth: 1, numbered: false, line, endLine: line, text: text.slice(2) });
    else if (wouldContinue) return false;
    else blocks.push({ kind: 'paragraph', depth: 0, numbered: false, line, endLine: line, text });
    return true;
  });
  return isPlain ? blocks : undefined;
}

/** Headings and prose, in order. Code, front matter, comments, imports and rulehold's own block are left out. */
export const blocksOf = (lines: readonly SourceLine[]): Block[] => plainBlocks(lines) ?? parsedBlocks(lines);
