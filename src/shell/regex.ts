import { withinTime } from '../system/deadline.ts';
import { isKnown } from './unknown.ts';

export type RegexDialect = 'fixed' | 'basic' | 'extended';

const SEARCH_TIME_MS = 1500;

const CLASSES: Record<string, string> = {
  digit: '0-9',
  lower: 'a-z',
  upper: 'A-Z',
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
  blank: ' \t',
  space: ' \t\n\r',
};

/** The inside of a bracket, with `[:digit:]` and its like spelt out. */
export const withoutClasses = (members: string): string =>
  members.replace(/\[:([a-z]{5,6}):\]/g, (whole, name: string) => CLASSES[name] ?? whole);

function sourceOf(pattern: string, dialect: RegexDialect): string {
  if (dialect === 'fixed') return pattern.replace(/[^\w\s]/g, '\\$&');
  return withoutClasses(pattern).replace(/\[\^?\]?[^\]]{0,200}\]|\\.|[(){}|+?]/g, (token) => {
    if (token === '\\<' || token === '\\>') return '\\b';
    if (dialect === 'extended' || !/^\\?[(){}|+?]$/.test(token)) return token;
    return token.length === 1 ? `\\${token}` : token.slice(1);
  });
}

/** A pattern of grep or sed. Undefined where JavaScript might read it differently. */
export function regexOf(pattern: string, dialect: RegexDialect, flags = ''): RegExp | undefined {
  const source = sourceOf(pattern, dialect);
  if (!isKnown(pattern) || pattern === '' || /\\[^\W\dbBdDsSwWtr]|\[:|\[\^?\]|\n/.test(source)) return undefined;
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** The pattern is the agent's, and could backtrack for longer than a host waits. */
export const searching = <Result>(work: () => Result): Result =>
  withinTime(SEARCH_TIME_MS, 'Following a search in the command', work);
