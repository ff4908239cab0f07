// Makes a text that fits a pattern. These are guesses: the caller tests each one against the real pattern.

/** A path that a glob takes in. */
export const pathFitting = (glob: string): string =>
  glob
    .replace(/\{([^{},]*)[^{}]*\}/g, '$1')
    .replace(/\*\*\//g, '')
    .replace(/\*+/g, 'drill')
    .replace(/\[([^[\]!^])[^[\]]*\]/g, '$1')
    .replace(/\[[!^][^[\]]*\]|\?/g, 'x');

/** Code that an ast-grep pattern finds. */
export const codeFitting = (pattern: string): string =>
  pattern.replace(/\$\$\$[A-Z_\d]*/g, 'drill').replace(/\$[A-Z_][A-Z_\d]*/g, 'drill');

const TOKEN = /\\[pP]\{[^{}]*\}|\\x\w\w|\\u\w{4}|\\.|\[(?:\\.|[^\\\]])*\]|\((?:\?(?:<?[=!]|<\w+>|[a-z]*:))?|[^]/gs;
const REPEAT = /^(?:[*+?]|\{(\d+)(?:,\d*)?\})\??/;
const CANDIDATES = Array.from('x0X _-./:=@#!"\'\n\t').concat(
  Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at)),
);
const MOST_REPEATS = 1000;

function characterFitting(token: string): string {
  if (/^(\^|\$|\\[bB])$/.test(token)) return '';
  if (token.length === 1 && token !== '.') return token;
  const test = new RegExp(token, /^\\p/i.test(token) ? 'u' : '');
  return CANDIDATES.find((candidate) => test.test(candidate)) ?? '';
}

interface Group {
  text: string;
  /** Only a group's first alternative is taken. */
  isDone: boolean;
  isLookaround: boolean;
}

/** The shortest text along a regular expression's first alternatives. */
export function textFitting(regex: string): string {
  const outer: Group[] = [];
  let group: Group = { text: '', isDone: false, isLookaround: false };
  let skipTo = 0;
  for (const { 0: token, index } of regex.matchAll(TOKEN)) {
    if (index < skipTo) continue;
    if (token.startsWith('(')) {
      outer.push(group);
      group = { text: '', isDone: false, isLookaround: /[=!]$/.test(token) };
    } else if (token === '|') {
      group.isDone = true;
    } else {
      const closed = group.isLookaround ? '' : group.text;
      const piece = token === ')' ? closed : characterFitting(token);
      if (token === ')') group = outer.pop() ?? group;
      const [repeat = '', least] = REPEAT.exec(regex.slice(index + token.length)) ?? [];
      skipTo = index + token.length + repeat.length;
      const times = /^[*?]/.test(repeat) ? 0 : Math.min(Number(least ?? 1), MOST_REPEATS);
      if (!group.isDone) group.text += piece.slice(0, MOST_REPEATS).repeat(times);
    }
  }
  return group.text;
}
