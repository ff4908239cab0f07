/** A stretch of a message. */
export interface Span {
  start: number;
  end: number;
}

export interface Sentence extends Span {
  /** As long as its span, with spaces for line ends. */
  text: string;
}

const PROGRAMS = `git gh glab npm npx pnpm yarn bun pip pip3 uv poetry cargo docker kubectl helm terraform rm sudo curl wget
  chmod prisma rails aws gcloud az pytest twine vercel psql ssh scp rsync mvn gradle brew apt apt-get`;

/** Finds a command line at the start of a text that is not marked as code. */
export const COMMAND_START = new RegExp(
  String.raw`^(?:(?:${PROGRAMS.split(/\s+/).join('|')}) [\w"'./…-]|\.{1,2}/[\w.])`,
);

/** The rest is a pasted log or diff. */
const LONGEST_MESSAGE = 50_000;
const LONGEST_SENTENCE = 1000;
const BREAK = /`[^`\n]{1,300}`|\b(?:e\.g|i\.e|etc|vs)\.|(?<! )[.!?]["')*]{0,2}(?=\s|$)|\n/g;

/** A line end is a break, unless the line was only wrapped. */
function isWrapped(line: string, next: string): boolean {
  if (COMMAND_START.test(line.trim()) || COMMAND_START.test(next.trim())) return false;
  return /[\p{L},]$/u.test(line.trimEnd()) && (/^[ \t]*\p{Ll}/u.test(next) || /\b(?:not|never)$/i.test(line.trimEnd()));
}

export function sentencesOf(message: string): Sentence[] {
  const whole = `${message.slice(0, LONGEST_MESSAGE)}\n`;
  const sentences: Sentence[] = [];
  let from = 0;
  for (const { 0: sign, index } of whole.matchAll(BREAK)) {
    if (/^[`a-z]/.test(sign)) continue;
    const written = whole.slice(from, index + sign.length);
    if (sign === '\n' && isWrapped(written.slice(-LONGEST_SENTENCE), whole.slice(index + 1, index + 40))) continue;
    const text = written.trim().replace(/\s/g, ' ').replaceAll('’', "'");
    const start = from + written.search(/\S|$/);
    if (text !== '' && text.length <= LONGEST_SENTENCE) sentences.push({ text, start, end: start + text.length });
    from = index + sign.length;
  }
  return sentences;
}
