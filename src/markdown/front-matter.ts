export interface FrontMatter {
  /** The text between the two `---` lines, which starts on line 2. Undefined if there is no front matter. */
  yaml: string | undefined;
  body: string;
  /** The line on which `body` starts. */
  bodyLine: number;
}

const FENCED = /^\uFEFF?---[ \t]*\r?\n((?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/;

export function splitFrontMatter(text: string): FrontMatter {
  const match = FENCED.exec(text);
  if (!match) return { yaml: undefined, body: text, bodyLine: 1 };
  return { yaml: match[1], body: text.slice(match[0].length), bodyLine: match[0].split('\n').length };
}
