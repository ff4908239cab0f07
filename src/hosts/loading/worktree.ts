import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';

/** The root for a host that asks git, which passes over a `.git` folder that is no repository. */
export const worktreeOf = ({ fs, cwd }: Machine): string | undefined =>
  foldersUpFrom(cwd).find((folder) => {
    const marker = path.join(folder, '.git');
    return fs.stat(marker)?.kind === 'file' || fs.stat(path.join(marker, 'HEAD'));
  });
