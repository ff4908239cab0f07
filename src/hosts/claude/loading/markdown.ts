import MarkdownIt, { type Env, type Token } from 'markdown-it';
import { type SourceLine, textOf } from '../../../model/source.ts';

/** A stretch of one line that holds an `@`. The host looks for imports in it unless it is `inHtml`. */
export interface Run extends SourceLine {
  inHtml?: boolean;
  /** A list item's raw text, which the host searches before its parsed text. */
  raw?: boolean;
}

export interface Markdown {
  /** Without the comments that the host removes. */
  lines: readonly SourceLine[];
  runs: Run[];
}

// The host parses without GitHub's extensions, and leaves entities as they are.
let sharedParser: InstanceType<typeof MarkdownIt> | undefined;
const parser = () => (sharedParser ??= new MarkdownIt({ html: true }).disable(['table', 'strikethrough', 'entity']));

const MAY_IMPORT = /(?<![A-Za-z0-9])@/;

/** The host takes `<my_tag>` for HTML, which CommonMark does not. */
const withPlainTagNames = (text: string): string =>
  text.replace(/<\/?[A-Za-z][\w-]*(?=[\s>/])/g, (tag) => tag.replaceAll('_', '-'));

function withoutComments(lines: readonly SourceLine[]): SourceLine[] {
  const text = textOf({ lines });
  const kept = [{ line: lines[0]?.line ?? 1, text: '' }];
  let index = 0;
  const keep = (piece: string): void => {
    for (const [offset, part] of piece.split('\n').entries()) {
      const last = kept.at(-1);
      if (offset > 0) kept.push({ line: lines[++index]?.line ?? 1, text: part });
      else if (last?.text.trim() === '') Object.assign(last, { line: lines[index]?.line, text: last.text + part });
      else if (last) last.text += part;
    }
  };
  let from = 0;
  for (let open = text.indexOf('<!--'); open >= 0; open = text.indexOf('<!--', from)) {
    const close = text.indexOf('-->', open + 4);
    if (close < 0) break;
    keep(text.slice(from, open));
    from = close + 3;
    index += text.slice(open, from).split('\n').length - 1;
  }
  keep(text.slice(from));
  return kept;
}

/** Text between inline markup. A backslash that escapes nothing, as in `\ `, does not end a run. */
function plainTextsOf(content: string, env: Env): string[] {
  const tokens: Token[] = [];
  parser().inline.parse(content, parser(), env, tokens);
  const texts = [''];
  for (const token of tokens) {
    const isPlain = token.type === 'text' || (token.type === 'text_special' && token.content === token.markup);
    texts.push(isPlain ? `${texts.pop()}${token.content}` : '');
  }
  return texts.filter((text) => text.includes('@'));
}

function inlineRuns(content: string, lines: readonly SourceLine[], env: Env): Run[] {
  let index = 0;
  let column = 0;
  const contentLines = content.split('\n');
  return plainTextsOf(content, env).map((text) => {
    let found = contentLines[index]?.indexOf(text, column) ?? 0;
    while (found < 0 && index < contentLines.length - 1) found = contentLines[++index]?.indexOf(text) ?? 0;
    column = found + text.length;
    return { text, line: lines[index]?.line ?? 1 };
  });
}

const linesOf = (content: string, lines: readonly SourceLine[]): SourceLine[] =>
  content.split('\n').flatMap((text, index) => (lines[index] ? [{ text, line: lines[index].line }] : []));

const isComment = (content: string): boolean => content.trimStart().startsWith('<!--') && content.includes('-->');

function runsOf({ type, content }: Token, lines: readonly SourceLine[], isItemText: boolean, env: Env): Run[] {
  if (!MAY_IMPORT.test(content)) return [];
  if (type === 'inline') {
    const raw = isItemText ? linesOf(content, lines).map((line) => ({ ...line, raw: true })) : [];
    return [...raw, ...inlineRuns(content, lines, env)];
  }
  if (type !== 'html_block') return [];
  const inHtml = !isComment(content);
  if (inHtml && content.trimStart().startsWith('<!--')) return [];
  return withoutComments(linesOf(content, lines)).map((line) => ({ ...line, inHtml }));
}

/** To the host, an indented comment cannot interrupt a paragraph. */
const continuesParagraph = (tokens: readonly Token[], index: number): boolean =>
  tokens[index]?.content.startsWith(' ') === true &&
  tokens[index - 1]?.type === 'paragraph_close' &&
  tokens[index - 2]?.map?.[1] === tokens[index]?.map?.[0];

/** Reads Markdown as the host does: which comments it removes, and where it looks for imports. */
export function readMarkdown(body: readonly SourceLine[]): Markdown {
  const text = textOf({ lines: body });
  if (!text.includes('<!--') && !MAY_IMPORT.test(text)) return { lines: body, runs: [] };
  const tokens: Token[] = [];
  const env = {};
  parser().block.parse(withPlainTagNames(text).replaceAll('\0', '\uFFFD'), parser(), env, tokens);

  const kept: SourceLine[][] = [];
  const runs: Run[][] = [];
  const open: string[] = [];
  let next = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 1) open.push(token.type);
    else if (token.nesting === -1) open.pop();
    if (token.nesting !== 0 || !token.map) continue;
    const [start, end] = token.map;
    const lines = body.slice(start, end);
    runs.push(runsOf(token, lines, open.at(-1) === 'paragraph_open' && open.at(-2) === 'list_item_open', env));
    if (token.type !== 'html_block' || open.length > 0 || !isComment(token.content)) continue;
    if (continuesParagraph(tokens, index)) continue;
    const residue = withoutComments(lines);
    const isAllComment = textOf({ lines: residue }).trim() === '';
    kept.push(body.slice(next, start), isAllComment ? [] : residue);
    next = end;
    while (isAllComment && body[next]?.text === '') next++;
  }
  return { lines: [...kept.flat(), ...body.slice(next)], runs: runs.flat() };
}
