import picomatch from 'picomatch';

/**
 * rulehold's own globs, over relative paths with forward slashes: dot files match, and parentheses are literal,
 * as in `app/(auth)/**`. An accent matches composed or not, as macOS takes both for one name. A host's patterns follow
 * that host's rules instead.
 */
export function globMatcher(patterns: readonly string[], { ignoreCase = false } = {}): (file: string) => boolean {
  const escaped = patterns.map((pattern) =>
    pattern
      .normalize()
      .replace(/^\.\//, '')
      .replace(/(?<!\\)[()]/g, '\\$&'),
  );
  // With `s`, a star also matches a line break, which a file's name can hold.
  const matches = picomatch(escaped, { dot: true, nonegate: true, noextglob: true, flags: ignoreCase ? 'si' : 's' });
  return (file) => matches(file.normalize());
}
