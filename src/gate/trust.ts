import path from 'node:path';
import type { PolicyLevel } from '../model/control.ts';
import { applyEdits, type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { type Machine, statePath } from '../system/machine.ts';
import { commonGitFolderOf, mainCheckoutOf } from '../system/repository.ts';
import { refuseNewerFormat } from '../system/stored-format.ts';
import { peekText, readText } from '../system/text.ts';
import { stringsOf, valueAt } from '../system/values.ts';

const STORE_VERSION = 1;

/** The list of trusted repositories. The gate keeps the agent from writing to it. */
export const trustStorePath = (machine: Machine): string | undefined => statePath(machine, 'trust.json');

function parseStore(file: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  let store: unknown;
  try {
    store = JSON.parse(text);
  } catch {
    // Reported below, with every other shape that is not a store.
  }
  const [version, repositories] = [valueAt(store, 'version'), valueAt(store, 'repositories')];
  refuseNewerFormat(store, STORE_VERSION, { file });
  if (version === STORE_VERSION && Array.isArray(repositories)) return stringsOf(repositories);
  throw new RuleholdError('The list of trusted repositories is damaged.', {
    file,
    remedy: 'A person can delete it to start a new list.',
  });
}

/** A worktree shares its repository's trust. Any folder can claim to be one, so the repository must name it too. */
export function trustedFolderOf({ fs }: Machine, root: string): string {
  const own = fs.realPath(root) ?? root;
  const main = mainCheckoutOf(fs, own);
  if (main === own) return own;
  const worktrees = path.join(commonGitFolderOf(fs, own), 'worktrees');
  const isNamed = fs.list(worktrees).some(({ name }) => {
    const pointer = peekText(fs, path.join(worktrees, name, 'gitdir'))?.trim();
    return pointer !== undefined && fs.realPath(path.resolve(worktrees, name, pointer, '..')) === own;
  });
  return isNamed ? (fs.realPath(main) ?? main) : own;
}

export function trustedRepositories(machine: Machine): string[] {
  const file = trustStorePath(machine);
  return file === undefined ? [] : parseStore(file, readText(machine.fs, file));
}

export const isTrusted = (machine: Machine, root: string): boolean =>
  trustedRepositories(machine).includes(trustedFolderOf(machine, root));

/** A hook in the repository's own settings could name any program already, so the host's trust covers it. */
export const mayRunRepositoryCode = (machine: Machine, root: string, hookLevel: PolicyLevel): boolean =>
  hookLevel === 'project' || isTrusted(machine, root);

/** The change to the store that trusts the repository at `root`, or ends that trust. */
export function planTrust(machine: Machine, root: string, trusted: boolean): FileEdit {
  const file = trustStorePath(machine);
  if (file === undefined) {
    throw new RuleholdError('There is no home folder to record trust in.', { remedy: 'Set HOME or XDG_STATE_HOME.' });
  }
  const folder = trustedFolderOf(machine, root);
  return planEdit(machine.fs, file, (before) => {
    const known = parseStore(file, before);
    if (known.includes(folder) === trusted) return before;
    const repositories = trusted ? [...known, folder].sort() : known.filter((other) => other !== folder);
    return `${JSON.stringify({ version: STORE_VERSION, repositories }, undefined, 2)}\n`;
  });
}

export const setTrust = (machine: Machine, root: string, trusted: boolean): void =>
  applyEdits([planTrust(machine, root, trusted)]);
