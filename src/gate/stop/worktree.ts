import path from 'node:path';
import { git, type GitPlace, tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { commitOf, uncommitted } from '../changes/repository.ts';

/** The work that a worktree held before the agent came, and that is therefore not the agent's to save. */
export interface Earlier {
  /** Each uncommitted file, with its size and time. */
  dirt: string[];
  /** What the branches pointed at. */
  tips: string[];
}

export interface Worktree {
  root: string;
  earlier: Earlier;
}

export interface Remote {
  name: string;
  /** It works from any folder, and holds no password. */
  address: string;
}

/** A line of commits that no remote branch holds. */
export interface Unpushed {
  /** Absent on a detached head. */
  branch?: string;
  commit: string;
  count: number;
  remote?: Remote;
}

/** What exists only in one worktree. Files are named from its root. */
export interface Leftovers {
  root: string;
  files: string[];
  /** Those of `files` that were uncommitted before the agent changed them. */
  shared: string[];
  /** How many more are uncommitted, and as the agent found them. */
  othersFiles: number;
  unpushed: Unpushed[];
}

const linesOf = (output = ''): string[] => output.split('\n').filter(Boolean);

function stamped({ fs }: Machine, root: string, name: string): string {
  const info = fs.stat(path.join(root, name));
  return `${info?.size}:${info?.modifiedMs} ${name}`;
}

const branchesOf = (place: GitPlace): { commit: string; branch: string }[] =>
  linesOf(git(place, ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/heads/'])).map((line) => {
    const [commit = '', branch = ''] = line.split(' ');
    return { commit, branch };
  });

/** `except` are absolute paths. */
export function earlierWork(machine: Machine, root: string, except: ReadonlySet<string> = new Set()): Earlier {
  const place = { cwd: root, env: machine.env };
  const dirty = uncommitted(place).dirty.filter((name) => !except.has(path.join(root, name)));
  const tips = [...branchesOf(place).map(({ commit }) => commit), commitOf(place, 'HEAD') ?? []].flat();
  return { dirt: dirty.map((name) => stamped(machine, root, name)), tips: [...new Set(tips)] };
}

function remoteFor(place: GitPlace, branch: string | undefined): Remote | undefined {
  const names = linesOf(git(place, ['remote']));
  const keys = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  const chosen = names.length > 1 ? keys.map((key) => tryGit(place, ['config', '--get', key])?.trim()) : [];
  const name = [...chosen, 'origin', names[0]].find((one) => one !== undefined && names.includes(one));
  if (name === undefined) return undefined;
  const url = git(place, ['remote', 'get-url', '--push', '--', name]).trim();
  const isPath = !/^[^/\\]{2,}:/.test(url) && !url.startsWith('~');
  const address = url.replace(/^(https?:\/\/)[^/]*@/i, '$1').replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, '$1@');
  return { name, address: isPath ? path.resolve(place.cwd, url) : address };
}

/** Branches are shared with other worktrees, so only those count whose tip this one has had checked out. */
function unpushedIn(place: GitPlace, { tips }: Earlier): Unpushed[] {
  const head = commitOf(place, 'HEAD');
  if (head === undefined) return [];
  const current = tryGit(place, ['symbolic-ref', '--quiet', 'HEAD'])?.trim().replace('refs/heads/', '');
  const visited = new Set(linesOf(tryGit(place, ['log', '--walk-reflogs', '-200', '--format=%H', 'HEAD', '--'])));
  const left = branchesOf(place).filter(
    ({ commit }) => visited.has(commit) && commit !== head && !tips.includes(commit),
  );
  const known = [...tips];
  return [{ commit: head, branch: current }, ...left].flatMap(({ commit, branch }) => {
    const input = [commit, ...known.map((tip) => `^${tip}`), ''].join('\n');
    const count = Number(
      git(place, ['rev-list', '--count', '--ignore-missing', '--stdin', '--not', '--remotes'], input),
    );
    known.push(commit);
    return count === 0 ? [] : [{ branch, commit, count, remote: remoteFor(place, branch) }];
  });
}

export function leftoversIn(machine: Machine, { root, earlier }: Worktree): Leftovers {
  const place = { cwd: root, env: machine.env };
  const { dirty } = uncommitted(place);
  const [stamps, names] = [
    new Set(earlier.dirt),
    new Set(earlier.dirt.map((entry) => entry.slice(entry.indexOf(' ') + 1))),
  ];
  const files = dirty.filter((name) => !stamps.has(stamped(machine, root, name)));
  const shared = files.filter((name) => names.has(name));
  return { root, files, shared, othersFiles: dirty.length - files.length, unpushed: unpushedIn(place, earlier) };
}
