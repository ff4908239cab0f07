import path from 'node:path';
import type { Control } from '../../model/control.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { globMatcher } from '../../system/glob.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';

/** Where a write to `file` lands, whether or not the file and its folders exist yet. */
export function landingPath(fs: FileSystem, file: string, linksLeft = 40): string {
  for (const existing of foldersUpFrom(file)) {
    const rest = path.relative(existing, file);
    const real = fs.realPath(existing);
    if (real !== undefined) return path.join(real, rest);
    const target = linksLeft > 0 ? fs.linkTarget(existing) : undefined;
    if (target !== undefined) return landingPath(fs, path.resolve(existing, '..', target, rest), linksLeft - 1);
  }
  return file;
}

/** Matches absolute paths by globs that start from `folder`. */
export function matcherFrom(
  folder: string,
  globs: readonly string[],
  { platform }: Machine,
): (file: string) => boolean {
  const matches = globMatcher(globs, { ignoreCase: platform === 'darwin' || platform === 'win32' });
  return (file) => isInside(folder, file) && matches(relativePosix(folder, file));
}

/** Whether a content or lint control's `files` take in a file, by its own name or by where it leads. */
export function scopeOf({ base, guard }: Control, machine: Machine): (file: string) => boolean {
  if (guard.kind !== 'content' && guard.kind !== 'lint') return () => false;
  const asWritten = matcherFrom(base, guard.files, machine);
  const asLanded = matcherFrom(landingPath(machine.fs, base), guard.files, machine);
  return (file) => asWritten(file) || asLanded(landingPath(machine.fs, file));
}
