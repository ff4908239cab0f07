import path from 'node:path';
import type { FileSystem, ReadFailure } from '../system/file-system.ts';
import { tryGit } from '../system/git.ts';
import type { Machine } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { memoize } from '../system/values.ts';

const HIDDEN: ReadFailure = { problem: 'missing', why: 'is not part of the repository' };
const PERSONAL_NAME = /\.local\.\w+$/;

/** The machine as a fresh clone would see it: no home, no managed files, no uncommitted personal files. */
export function withOnlyRepository(machine: Machine, root: string): Machine {
  const { fs, env } = machine;
  const isTracked = memoize(
    (file: string) => tryGit({ cwd: root, env }, ['ls-files', '--error-unmatch', '--', file]) !== undefined,
  );
  const isOnTheWay = (file: string) => isInside(file, root);
  const isShared = (file: string) =>
    isInside(root, file) &&
    isInside(root, fs.realPath(file) ?? file) &&
    !(PERSONAL_NAME.test(file) && fs.stat(file) && !isTracked(file));
  const visible: FileSystem = {
    stat: (file) => (isShared(file) || isOnTheWay(file) ? fs.stat(file) : undefined),
    realPath: (file) => (isShared(file) || isOnTheWay(file) ? fs.realPath(file) : undefined),
    linkTarget: (file) => (isShared(file) ? fs.linkTarget(file) : undefined),
    read: (file) => (isShared(file) ? fs.read(file) : HIDDEN),
    list: (folder) => (isShared(folder) ? fs.list(folder).filter(({ name }) => isShared(path.join(folder, name))) : []),
  };
  // The home folder keeps its path, so that a `~/` import is still told from a relative one, unless the
  // repository is the home: there its personal files could not be told from shared ones.
  const home = machine.home !== undefined && isInside(root, machine.home) ? undefined : machine.home;
  return { ...machine, fs: visible, home };
}
