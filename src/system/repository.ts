import path from 'node:path';
import type { FileSystem } from './file-system.ts';
import type { Machine } from './machine.ts';
import { foldersUpFrom } from './paths.ts';
import { peekText } from './text.ts';

/** The nearest folder at or above `folder` that holds a `.git` file or folder. Starts no process. */
export const gitRootOf = (fs: FileSystem, folder: string): string | undefined =>
  foldersUpFrom(folder).find((candidate) => fs.stat(path.join(candidate, '.git')));

/** The git root, or the start folder outside git. */
export const projectRootOf = ({ fs, cwd }: Machine): string => gitRootOf(fs, cwd) ?? cwd;

/** The git folder that all worktrees of the repository at `root` share. */
export function commonGitFolderOf(fs: FileSystem, root: string): string {
  const entry = path.join(root, '.git');
  const pointer = peekText(fs, entry)?.match(/^gitdir: *(.+)/)?.[1];
  if (pointer === undefined) return entry;
  const own = path.resolve(root, pointer.trim());
  return path.resolve(own, peekText(fs, path.join(own, 'commondir'))?.trim() ?? '.');
}

/** For a linked worktree, the checkout that it was made from; otherwise `root` itself. */
export function mainCheckoutOf(fs: FileSystem, root: string): string {
  const common = commonGitFolderOf(fs, root);
  return path.basename(common) === '.git' ? path.dirname(common) : root;
}
