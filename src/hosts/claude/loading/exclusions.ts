import path from 'node:path';
import picomatch from 'picomatch';
import type { Place } from '../../../model/place.ts';
import type { FileSystem } from '../../../system/file-system.ts';
import { toPosix } from '../../../system/paths.ts';
import { memoize, stringsOf } from '../../../system/values.ts';
import type { SettingsFile } from '../settings.ts';

export interface Exclusion {
  pattern: string;
  place: Place;
}

const matcherOf = memoize((pattern: string): ((file: string) => boolean) => {
  try {
    return picomatch(pattern, { dot: true });
  } catch {
    return () => false;
  }
});

/** An absolute pattern also counts with the links in its fixed part resolved. */
function formsOf(fs: FileSystem, pattern: string): string[] {
  if (!pattern.startsWith('/')) return [pattern];
  const fixed = path.posix.dirname(pattern.split(/[*?{[]/, 1).join(''));
  const real = fs.realPath(fixed);
  return real === undefined || real === fixed ? [pattern] : [pattern, toPosix(real) + pattern.slice(fixed.length)];
}

/** Finds the `claudeMdExcludes` entry, from any layer, that matches an absolute path. */
export function exclusionFinder(
  fs: FileSystem,
  settings: readonly SettingsFile[],
): (file: string) => Exclusion | undefined {
  const entries = settings.flatMap((from) =>
    stringsOf(from.value['claudeMdExcludes']).map((pattern, index) => ({
      from,
      pattern,
      index,
      matchers: formsOf(fs, pattern).map(matcherOf),
    })),
  );
  return (file) => {
    const entry = entries.find(({ matchers }) => matchers.some((matches) => matches(toPosix(file))));
    if (!entry) return undefined;
    const { from, pattern, index } = entry;
    return { pattern, place: { file: from.file, line: from.lineOf('claudeMdExcludes', index) } };
  };
}
