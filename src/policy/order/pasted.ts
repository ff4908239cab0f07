// The prompt hook runs this, so it reads the markers itself and loads no Markdown parser.
import { splitLines } from '../../system/text.ts';

export interface PastedPart {
  kind: 'quote block' | 'code fence' | 'triple quotes';
  /** Without its markers. */
  text: string;
  line: number;
  endLine: number;
  /** False if it runs to the end of the message for want of a closing marker. */
  closed: boolean;
}

export interface SplitMessage {
  /** The author's own words. Text without a marker may still have been pasted. */
  instruction: string;
  pasted: string[];
  /** `pasted`, each with its kind and its lines. */
  parts: PastedPart[];
}

// Phones and word processors turn each of the three quotes on its own, so any mix counts.
const TRIPLE_QUOTES = /["“”„‟]{3,}|['‘’]{3}(?!['‘’])/;
const OPENER = new RegExp(`(?<quote>^[ \\t]*>)|(?<fence>\`{3,}|(?<=^ {0,8})~{3,})|${TRIPLE_QUOTES.source}`, 'gm');
const QUOTE_LINES = /(?:[ \t]*>.*(?:\n(?=[ \t]*>)|$))/my;

interface Span {
  kind: PastedPart['kind'];
  text: string;
  /** The offset just past it. */
  end: number;
  closed: boolean;
}

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function quoteAt(message: string, start: number): Span {
  const lines: string[] = [];
  let end = start;
  for (let line = find(QUOTE_LINES, message, end); line; line = find(QUOTE_LINES, message, end)) {
    lines.push(line[0].replace(/^[ \t]*> ?/, ''));
    end += line[0].length;
  }
  return { kind: 'quote block', text: lines.join('').trimEnd(), end, closed: true };
}

function enclosed(kind: Span['kind'], message: string, from: number, closer: RegExp): Span {
  const close = find(closer, message, from);
  const text = message
    .slice(from, close?.index)
    .replace(/^[ \t]*\n/, '')
    .trimEnd();
  return { kind, text, end: close ? close.index + close[0].length : message.length, closed: close !== null };
}

/** The rest of the line from `from`, cut short so that one endless line is not read again at each marker. */
const restOfLine = (message: string, from: number): string =>
  message
    .slice(from, from + 200)
    .split('\n', 1)
    .join('');

function fenceAt(message: string, from: number, marker: string): Span {
  const run = `(?<!${marker[0]})${marker[0]}{${marker.length},}`;
  const rest = restOfLine(message, from);
  if (!/^ ?[\w+#.-]*\s*$/.test(rest)) {
    // Text on the opening line is data too. If the fence does not close there, it closes at some line's end.
    return enclosed('code fence', message, from, new RegExp(rest.includes(marker) ? run : `${run}[ \\t]*$`, 'gm'));
  }
  // Only a line of its own closes a block, so that backticks inside the pasted text cannot end it early.
  const body = Math.min(message.length, from + rest.length + 1);
  return enclosed('code fence', message, body, new RegExp(`^[ \\t]*${run}[ \\t]*$`, 'gm'));
}

function tripleQuotesAt(message: string, from: number, marker: string): Span {
  const run = /['‘’]/.test(marker) ? "['‘’]{3}" : '(?<!["“”„‟])["“”„‟]{3,}';
  const isBlock = restOfLine(message, from).trim() === '';
  // In a block, quotes in the middle of a line belong to the pasted text, as a docstring's do.
  const onItsOwn = new RegExp(`^${run}`, 'gm');
  if (isBlock && find(onItsOwn, message, from)) return enclosed('triple quotes', message, from, onItsOwn);
  return enclosed('triple quotes', message, from, new RegExp(run, 'g'));
}

const lineEndsIn = (text: string): number => text.split('\n').length - 1;

/** Splits a message into its author's words and what they marked as pasted. */
export function splitPasted(written: string): SplitMessage {
  const message = splitLines(written.replace(/^\uFEFF/, '')).join('\n');
  const own: string[] = [];
  const parts: PastedPart[] = [];
  let [offset, line] = [0, 1];
  for (let open = find(OPENER, message, 0); open; open = find(OPENER, message, offset)) {
    const [marker] = open;
    const from = open.index + marker.length;
    const readMarked = open.groups?.['fence'] ? fenceAt : tripleQuotesAt;
    const { end, ...span } = open.groups?.['quote'] ? quoteAt(message, open.index) : readMarked(message, from, marker);
    const before = message.slice(offset, open.index);
    const whole = message.slice(open.index, end);
    own.push(before);
    line += lineEndsIn(before);
    if (span.text.trim() !== '') parts.push({ ...span, line, endLine: line + lineEndsIn(whole.trimEnd()) });
    line += lineEndsIn(whole);
    offset = end;
  }
  const pieces = [...own, message.slice(offset)].map((piece) => piece.trim()).filter((piece) => piece !== '');
  return { instruction: pieces.join('\n'), pasted: parts.map(({ text }) => text), parts };
}
