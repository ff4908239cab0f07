import fs from 'node:fs';
import { codeOf, messageOf } from './errors.ts';
import { memoize } from './values.ts';

export interface FileInfo {
  /** `special` is a FIFO, socket or device: opening one could hang. */
  kind: 'file' | 'folder' | 'special';
  size: number;
  modifiedMs: number;
  executable: boolean;
  /** Equal for two paths of one file, through soft and hard links. */
  identity: string;
}

export interface FolderEntry {
  name: string;
  kind: FileInfo['kind'] | 'link';
}

export interface ReadFailure {
  problem: 'missing' | 'dead-link' | 'link-loop' | 'folder' | 'special' | 'too-large' | 'unreadable';
  /** Completes "It …", as in "is a link to nothing". */
  why: string;
}

/** Reading only. No method throws or blocks, whatever stands at the path. */
export interface FileSystem {
  /** Follows links. */
  stat(path: string): FileInfo | undefined;
  read(path: string): Buffer | ReadFailure;
  /** In the file system's own order, which some hosts pass on to the model. Empty if `path` is no folder. */
  list(path: string): readonly FolderEntry[];
  realPath(path: string): string | undefined;
  linkTarget(path: string): string | undefined;
}

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function kindOf(entry: fs.Stats | fs.Dirent): FileInfo['kind'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : 'special';
}

function stat(path: string): FileInfo | undefined {
  const stats = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  return {
    kind: kindOf(stats),
    size: stats.size,
    modifiedMs: stats.mtimeMs,
    executable: (stats.mode & 0o111) !== 0,
    identity: `${stats.dev}:${stats.ino}`,
  };
}

const linkTarget = (path: string): string | undefined =>
  attempt(() => (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(path) : undefined));

export const TOO_LARGE: ReadFailure = {
  problem: 'too-large',
  why: `is over ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that rulehold reads`,
};
const MISSING: ReadFailure = { problem: 'missing', why: 'does not exist' };

function read(path: string): Buffer | ReadFailure {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return linkTarget(path) === undefined ? MISSING : { problem: 'dead-link', why: 'is a link to nothing' };
    if (stats.isDirectory()) return { problem: 'folder', why: 'is a folder' };
    if (!stats.isFile()) return { problem: 'special', why: 'is a pipe, socket or device, not a file' };
    if (stats.size > MAX_FILE_BYTES) return TOO_LARGE;
    return fs.readFileSync(path);
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ELOOP') return { problem: 'link-loop', why: 'is a link that leads back to itself' };
    if (code === 'ENOTDIR' || code === 'ENAMETOOLONG' || code === 'ERR_INVALID_ARG_VALUE') return MISSING;
    return { problem: 'unreadable', why: `cannot be read (${code ?? messageOf(error)})` };
  }
}

// `readdirSync` sorts; `opendirSync` keeps the order that the hosts see.
function list(path: string): FolderEntry[] {
  const folder = stat(path)?.kind === 'folder' ? attempt(() => fs.opendirSync(path)) : undefined;
  if (!folder) return [];
  const entries: FolderEntry[] = [];
  attempt(() => {
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
      entries.push({ name: entry.name, kind: entry.isSymbolicLink() ? 'link' : kindOf(entry) });
    }
  });
  folder.closeSync();
  return entries;
}

export const disk: FileSystem = {
  stat,
  read,
  list,
  linkTarget,
  realPath: (path) => attempt(() => fs.realpathSync.native(path)),
};

/** Asks `inner` each question once. For one report on a tree that is taken not to change. */
export const snapshotOf = (inner: FileSystem): FileSystem => ({
  stat: memoize((path) => inner.stat(path)),
  read: memoize((path) => inner.read(path)),
  list: memoize((path) => inner.list(path)),
  realPath: memoize((path) => inner.realPath(path)),
  linkTarget: memoize((path) => inner.linkTarget(path)),
});

export const isFailure = (result: unknown): result is ReadFailure =>
  typeof result === 'object' && result !== null && 'problem' in result;
