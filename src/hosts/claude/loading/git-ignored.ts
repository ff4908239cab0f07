import path from 'node:path';
import ignore from 'ignore';
import { foldersUpFrom, relativePosix } from '../../../system/paths.ts';
import { peekText } from '../../../system/text.ts';
import type { Session } from './session.ts';

/** By the `.gitignore` files above `folder`; the nearest one with an opinion decides. */
export function isGitIgnored({ machine, gitRoot }: Session, folder: string): boolean {
  if (gitRoot === undefined) return false;
  for (const above of foldersUpFrom(path.dirname(folder), gitRoot)) {
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
      peekText(machine.fs, path.join(above, '.gitignore')) ?? '',
    );
    const { ignored, unignored } = rules.test(`${relativePosix(above, folder)}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}
