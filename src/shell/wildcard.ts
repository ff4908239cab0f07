import { withoutClasses } from './regex.ts';

type Token = '*' | ((character: string) => boolean);

function bracketTest(body: string): Token {
  const negated = /^[!^]/.test(body);
  const members = withoutClasses(body.slice(negated ? 1 : 0));
  const ranges = Array.from(members.matchAll(/(.)(?:-(.))?/gs), ([, low = '', high = low]) => ({ low, high }));
  return (character) => ranges.some(({ low, high }) => low <= character && character <= high) !== negated;
}

function tokensOf(pattern: string): Token[] {
  return Array.from(
    pattern.matchAll(/\\(.)|\[([!^]?.(?:\[:[a-z]{5,6}:\]|[^\]]){0,64})\]|./gs),
    ([text, escaped, set]) => {
      if (set !== undefined) return bracketTest(set);
      if (text === '*') return '*';
      return (character: string) => text === '?' || character === (escaped ?? text);
    },
  );
}

/** A test for one shell pattern, in which `*` also matches a slash. It backtracks to the last star only. */
export function wildcard(pattern: string): (text: string) => boolean {
  const tokens = tokensOf(pattern);
  return (text) => {
    let next = 0;
    let afterStar = -1;
    let resumeAt = 0;
    for (let position = 0; position < text.length;) {
      const token = tokens[next];
      if (token === '*') {
        afterStar = ++next;
        resumeAt = position;
      } else if (token?.(text.charAt(position))) {
        next++;
        position++;
      } else if (afterStar < 0) {
        return false;
      } else {
        next = afterStar;
        position = ++resumeAt;
      }
    }
    return tokens.slice(next).every((token) => token === '*');
  };
}

// V8 compiles a global replacement to machine code on its first use, which each hook call would pay for plain words.
const replaced = (text: string, pattern: RegExp, by: string): string =>
  /[*?[\\]/.test(text) ? text.replace(pattern, by) : text;

export const hasWildcard = (pattern: string): boolean => /[*?[]/.test(replaced(pattern, /\\./gs, ''));

export const escapeWildcards = (text: string): string => replaced(text, /[*?[\\]/g, '\\$&');

export const unescapeWildcards = (pattern: string): string => replaced(pattern, /\\(.)/gs, '$1');
