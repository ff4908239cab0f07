import path from 'node:path';

export const toPosix = (file: string): string => (path.sep === '/' ? file : file.replaceAll(path.sep, '/'));

/** An empty name, `.` or `..`. */
const NEEDS_RESOLVING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** `file` from `folder`, with forward slashes on every system, as globs need it. */
export function relativePosix(folder: string, file: string): string {
  // Patterns ask this for every file of a repository, and `path.relative` resolves both paths letter by letter.
  const isBelow = path.sep === '/' && folder !== '' && file[folder.length] === '/' && file.startsWith(folder);
  const rest = isBelow ? file.slice(folder.length + 1) : '';
  return NEEDS_RESOLVING.test(rest) ? toPosix(path.relative(folder, file)) : rest;
}

/** True for the folder itself too. Both paths are absolute and normalised. */
export function isInside(folder: string, file: string): boolean {
  if (path.sep === '/') return file === folder || file.startsWith(folder === '/' ? folder : `${folder}/`);
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** `folder` and its parents, nearest first, ending at `top` or else at the file system's root. */
export function foldersUpFrom(folder: string, top?: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== top && path.dirname(current) !== current;) {
    current = path.dirname(current);
    folders.push(current);
  }
  return folders;
}
