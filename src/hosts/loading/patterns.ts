import { globMatcher } from '../../system/glob.ts';
import { memoize } from '../../system/values.ts';

// Matching time grows exponentially with the stars of one name, and no real pattern comes near this.
const MOST_STARS_IN_A_NAME = 6;
const LONGEST_PATTERN = 1024;

/** A host's glob, over a relative path with forward slashes. `**` crosses folders only as a whole name. */
export const patternMatcher = memoize((pattern: string): ((file: string) => boolean) => {
  if (pattern === '' || pattern.length > LONGEST_PATTERN) return () => false;
  const plain = pattern.replace(/(?<=[^/{,*])\*{2,}|\*{2,}(?=[^/},*])/g, '*');
  const isCostly = plain.split(/[/,]/).some((name) => name.split(/\*+/).length - 1 > MOST_STARS_IN_A_NAME);
  return isCostly || plain === './' ? () => false : globMatcher([plain]);
});
