import path from 'node:path';
import { RuleholdError } from './errors.ts';
import { disk, type FileSystem, snapshotOf } from './file-system.ts';
import { isInside, relativePosix, toPosix } from './paths.ts';

export type Env = Readonly<Record<string, string | undefined>>;

/** All that an answer may depend on. Nothing else reads `process.env`, `process.cwd()` or the platform. */
export interface Machine {
  fs: FileSystem;
  /** The folder that the host is started in, with links resolved. */
  cwd: string;
  home: string | undefined;
  env: Env;
  platform: NodeJS.Platform;
}

export function openMachine(cwd: string, env: Env = process.env): Machine {
  const folder = disk.realPath(cwd);
  if (folder === undefined || disk.stat(folder)?.kind !== 'folder') {
    throw new RuleholdError('There is no such folder.', { file: cwd, remedy: 'Name a folder that exists.' });
  }
  const home = process.platform === 'win32' ? env['USERPROFILE'] || env['HOME'] : env['HOME'];
  return { fs: disk, cwd: folder, home: home ? path.resolve(home) : undefined, env, platform: process.platform };
}

/** The same machine with each file read at most once. Not for code that writes and then reads. */
export const frozen = (machine: Machine): Machine => ({ ...machine, fs: snapshotOf(machine.fs) });

/** A machine-wide path such as `/etc/x`, moved under `RULEHOLD_SYSTEM_ROOT` if that is set. */
export function systemPath(machine: Machine, absolute: string): string {
  const root = machine.env['RULEHOLD_SYSTEM_ROOT'];
  return root ? path.join(path.resolve(root), absolute.replace(/^[A-Za-z]:/, '')) : absolute;
}

/** Undefined on a machine without a home folder. */
export const homePath = (machine: Machine, ...parts: string[]): string | undefined =>
  machine.home === undefined ? undefined : path.join(machine.home, ...parts);

/** Resolves `~/x`, relative and absolute paths alike. */
export function resolvePath(machine: Machine, base: string, written: string): string {
  const inHome = /^~(?:[/\\]|$)/.test(written) ? homePath(machine, written.slice(2)) : undefined;
  return inHome ?? path.resolve(base, written);
}

/** Where rulehold keeps logs, ledgers and caches: outside every repository. */
export function statePath(machine: Machine, ...parts: string[]): string | undefined {
  const local = machine.platform === 'win32' ? machine.env['LOCALAPPDATA'] : undefined;
  const base = machine.env['XDG_STATE_HOME'] || local || homePath(machine, '.local', 'state');
  return base === undefined ? undefined : path.join(base, 'rulehold', ...parts);
}

/** A path as a person would write it: from `root` inside it, else from `~`, else whole. */
export function displayPath(machine: Machine, root: string, file: string): string {
  if (!path.isAbsolute(file)) return file;
  const { home, env } = machine;
  const inHome = home !== undefined && isInside(home, file);
  if (isInside(root, file) && !(inHome && isInside(root, home))) return relativePosix(root, file) || '.';
  if (inHome) return file === home ? '~' : `~/${relativePosix(home, file)}`;
  const systemRoot = env['RULEHOLD_SYSTEM_ROOT'];
  if (systemRoot && isInside(path.resolve(systemRoot, 'etc'), file)) return `/${relativePosix(systemRoot, file)}`;
  return toPosix(file);
}
