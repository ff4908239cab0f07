import path from 'node:path';
import ignore from 'ignore';
import { type FileSystem, isFailure } from './file-system.ts';
import { foldersUpFrom, isInside, relativePosix } from './paths.ts';
import { decodeText } from './text.ts';
import { weakMemo } from './weak-memo.ts';

const rulesIn = weakMemo((bytes: Buffer) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeText(bytes)),
);

/** By the `.gitignore` files from `root` down, without starting git. `file` need not exist, and may be a folder. */
export function isGitIgnored(fs: FileSystem, root: string, file: string): boolean {
  if (file === root || !isInside(root, file)) return false;
  const ending = fs.stat(file)?.kind === 'file' ? '' : '/';
  for (const folder of foldersUpFrom(path.dirname(file), root)) {
    const bytes = fs.read(path.join(folder, '.gitignore'));
    if (isFailure(bytes)) continue;
    const { ignored, unignored } = rulesIn(bytes).test(relativePosix(folder, file) + ending);
    if (ignored || unignored) return ignored;
  }
  return false;
}
