// The files that a path in a policy stands for: one file, a folder or a glob; from `base`, from `~`, or absolute.
import path from 'node:path';
import type { PolicyLevel } from '../model/control.ts';
import { globMatcher } from '../system/glob.ts';
import { type Machine, resolvePath, systemPath } from '../system/machine.ts';
import { isInside, relativePosix } from '../system/paths.ts';
import { memoize } from '../system/values.ts';

const MOST_FOLDERS = 5000;
const NOT_WALKED = new Set(['.git', 'node_modules']);

export const isGlob = (written: string): boolean => /[*?{]/.test(written);

export const matcherFor = memoize((glob: string) => globMatcher([glob]));

/** The fixed start of a written path, made absolute, and the glob that follows it, if any. */
export function rootedPath(machine: Machine, base: string, written: string): { start: string; glob?: string } {
  const names = written.split('/');
  const firstGlob = names.findIndex(isGlob);
  const fixed =
    firstGlob === -1
      ? written
      : names
          .slice(0, firstGlob)
          .map((name) => `${name}/`)
          .join('');
  const start = resolvePath(machine, base, fixed.startsWith('/etc/') ? systemPath(machine, fixed) : fixed);
  return { start, glob: firstGlob === -1 ? undefined : names.slice(firstGlob).join('/') };
}

/** How `written` takes in `file`, under either's own name or through links: as that very file, or as one of many. */
export function reachOf(machine: Machine, base: string, written: string, file: string): 'file' | 'group' | undefined {
  const { fs } = machine;
  const { start, glob } = rootedPath(machine, base, written);
  if (glob === undefined) {
    const identity = fs.stat(start)?.identity;
    if (start === file || (identity !== undefined && identity === fs.stat(file)?.identity)) return 'file';
  }
  const isUnder = (folder: string, candidate: string) =>
    isInside(folder, candidate) && (glob === undefined || matcherFor(glob)(relativePosix(folder, candidate)));
  return isUnder(start, file) || isUnder(fs.realPath(start) ?? start, fs.realPath(file) ?? file) ? 'group' : undefined;
}

/** The files that exist now, sorted. Links to folders are not followed. */
export function filesAt(machine: Machine, base: string, written: string): string[] {
  const { fs } = machine;
  const { start, glob } = rootedPath(machine, base, written);
  if (glob === undefined && fs.stat(start)?.kind === 'file') return [start];
  const depth = glob === undefined || glob.includes('**') ? Infinity : glob.split('/').length;
  const folders = [{ folder: start, level: 1 }];
  const files: string[] = [];
  for (const { folder, level } of folders) {
    for (const { name, kind } of fs.list(folder)) {
      const file = path.join(folder, name);
      if (kind !== 'folder') files.push(file);
      else if (level < depth && folders.length < MOST_FOLDERS && !NOT_WALKED.has(name)) {
        folders.push({ folder: file, level: level + 1 });
      }
    }
  }
  const matches = matcherFor(glob ?? '**');
  return files.filter((file) => matches(relativePosix(start, file)) && fs.stat(file)?.kind === 'file').sort();
}

/** A project's policy may name personal files that some lack, and a higher one files that only some repositories have. */
export const isExpectedHere = (level: PolicyLevel, root: string, file: string): boolean =>
  (level === 'project') === isInside(root, file);
