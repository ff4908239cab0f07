// Which repository a session belongs to. A worktree's sessions are judged as if they had run in this checkout, so that
// today's policy covers them even if the worktree has an older one, or is gone.
import path from 'node:path';
import { landingPath } from '../gate/content/scope.ts';
import { listHandOffs } from '../gate/ledger/hand-offs.ts';
import type { Host } from '../hosts/host.ts';
import { parsePolicy } from '../policy/parse.ts';
import { openProject, type Project } from '../stack/project.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom, isInside } from '../system/paths.ts';
import { commonGitFolderOf, gitRootOf, mainCheckoutOf } from '../system/repository.ts';
import { peekText } from '../system/text.ts';
import { once } from '../system/values.ts';
import { remembering } from './recent.ts';

export interface Site {
  /** Opened in the session's start folder, for its host alone. */
  project: Project;
  host: Host;
  /** The start folder as the transcript gives it. */
  folder: string;
  /** Puts this checkout's path in place of the session's own, in any text. Absent if they are the same. */
  move?: (text: string) => string;
}

/** `named`: the user chose the files, so a folder that this machine lacks is taken for a checkout of this repository. */
export type Scope = 'repository' | 'all' | 'named';

const INNER_WORKTREE = /^\.(?:\w+[\\/])?worktrees[\\/][^\\/]+/;

/** Git remembers a removed worktree until it is pruned, and the ledger for good. */
function knownCheckouts({ machine, root }: Project): string[] {
  const { fs } = machine;
  const records = path.join(commonGitFolderOf(fs, root), 'worktrees');
  const linked = fs.list(records).flatMap(({ name }) => {
    const pointer = peekText(fs, path.join(records, name, 'gitdir'))?.trim();
    return pointer ? path.resolve(records, name, pointer, '..') : [];
  });
  const handedOff = listHandOffs(machine, { root }).handOffs.map(({ folder }) => folder);
  return [root, mainCheckoutOf(fs, root), ...linked, ...handedOff].sort((a, b) => b.length - a.length);
}

function checkoutFinder(here: Project): (folder: string) => string | undefined {
  const { fs } = here.machine;
  const repositoryOf = (root: string) => landingPath(fs, commonGitFolderOf(fs, root));
  const known = once(() => knownCheckouts(here));
  return (folder) => {
    const root = gitRootOf(fs, folder);
    if (fs.stat(folder) && root !== undefined) return repositoryOf(root) === repositoryOf(here.root) ? root : undefined;
    const checkout = known().find((candidate) => isInside(candidate, folder));
    return checkout && path.join(checkout, INNER_WORKTREE.exec(path.relative(checkout, folder))?.[0] ?? '');
  };
}

function mover(from: string, to: string): Site['move'] {
  if (from === to) return undefined;
  return (text) => text.split(from).reduce((moved, rest) => `${moved}${/^[\w.-]/.test(rest) ? from : to}${rest}`);
}

export function siteFinder(
  live: Machine,
  here: Project,
  scope: Scope,
  onBrokenPolicy: (error: RuleholdError) => void,
): (host: Host, folder: string) => Site | 'elsewhere' | 'folderGone' {
  const { fs } = here.machine;
  const checkoutOf = checkoutFinder(here);
  const projects = remembering<Project>(20);
  const projectAt = (host: Host, folder: string) => {
    const cwd = foldersUpFrom(folder).find((one) => fs.stat(one)?.kind === 'folder') ?? live.cwd;
    return projects(`${host.id} ${cwd}`, () => {
      try {
        return openProject({ ...live, cwd }, { host: host.id });
      } catch (error) {
        if (!(error instanceof RuleholdError)) throw error;
        onBrokenPolicy(error);
        return openProject({ ...live, cwd }, { host: host.id }, () => parsePolicy([]));
      }
    });
  };
  return (host, folder) => {
    const real = landingPath(fs, path.resolve(live.cwd, folder));
    const isGone = fs.stat(real) === undefined;
    const checkout = checkoutOf(real) ?? (isGone && scope === 'named' ? real : undefined);
    if (checkout === undefined) {
      if (scope === 'repository') return isGone ? 'folderGone' : 'elsewhere';
      return { project: projectAt(host, real), host, folder };
    }
    const inside = path.relative(checkout, real);
    const written = folder.endsWith(inside) && inside !== '' ? folder.slice(0, -inside.length - 1) : folder;
    const move = mover(inside === '' || written !== folder ? written || checkout : checkout, here.root);
    return { project: projectAt(host, path.join(here.root, inside)), host, folder, move };
  };
}
