import path from 'node:path';

export const toPosix = (file: string): string => (path.sep === '/' ? file : file.replaceAll(path.sep, '/'));

/** `file` from `folder`, with forward slashes on every system, as globs need it. */
export const relativePosix = (folder: string, file: string): string => toPosix(path.relative(folder, file));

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
