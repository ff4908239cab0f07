import { globMatcher } from '../../system/glob.ts';
import { memoize } from '../../system/values.ts';

// Matching time grows exponentially with the stars of one name and with braces. No real pattern comes near these.
const MOST_STARS_IN_A_NAME = 6;
const MOST_DOUBLE_STARS = 6;
const MOST_BRACES = 16;
export const LONGEST_PATTERN = 1024;

const count = (text: string, mark: RegExp | string): number => text.split(mark).length - 1;

const isCostly = (pattern: string): boolean =>
  pattern.length > LONGEST_PATTERN ||
  count(pattern, '{') > MOST_BRACES ||
  pattern.split(',').some((choice) => count(choice, '**') > MOST_DOUBLE_STARS) ||
  pattern.split(/[/,]/).some((name) => count(name, /\*+/) > MOST_STARS_IN_A_NAME);

/** A host's glob, over a relative path with forward slashes. `**` crosses folders only as a whole name. */
export const patternMatcher = memoize((pattern: string): ((file: string) => boolean) => {
  if (pattern === '' || isCostly(pattern)) return () => false;
  const plain = pattern.replace(/(?<=[^/{,*])\*{2,}|\*{2,}(?=[^/},*])/g, '*').replace(/(?<!\\)\[!/g, '[^');
  return plain === './' ? () => false : globMatcher([plain]);
});
