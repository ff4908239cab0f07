import type { Place } from '../../../model/place.ts';
import { isFailure } from '../../../system/file-system.ts';
import type { Machine } from '../../../system/machine.ts';
import { foldersUpFrom, isInside, toPosix } from '../../../system/paths.ts';
import { gitRootOf, mainCheckoutOf } from '../../../system/repository.ts';
import { parseJson } from '../../../system/structured.ts';
import { decodeText } from '../../../system/text.ts';
import { valueAt } from '../../../system/values.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { managedFolderOf, stateFileOf, userFolderOf } from '../folders.ts';
import { type SettingsFile, settingAt } from '../settings.ts';
import { type Exclusion, exclusionFinder } from './exclusions.ts';

/** What is settled once the host has started in a folder. */
export interface Session {
  machine: Machine;
  settings: SettingsFile[];
  managedFolder: string;
  userFolder: string | undefined;
  gitRoot: string | undefined;
  /** The git root, else the start folder. */
  root: string;
  /** The key of approvals and auto memory: `root`, or the checkout that it is a worktree of. */
  mainRoot: string;
  /** From the file system's root down to the start folder. */
  folders: string[];
  /** Whether the user let this project import from outside the start folder. */
  isApproved: () => boolean;
  exclusionOf: (file: string) => Exclusion | undefined;
}

/** A setting or variable that switches something off. */
export interface Switch {
  why: string;
  remedy: string;
  cause?: Place;
}

/** The settings that a repository cannot write. */
export const ownSettings = (settings: readonly SettingsFile[]): SettingsFile[] =>
  settings.filter(({ layer }) => layer === 'user' || layer === 'managed');

const stateOf = weakMemo((bytes: Buffer) => parseJson(decodeText(bytes)).value);

function isApprovedFor(machine: Machine, project: string): boolean {
  const file = stateFileOf(machine);
  const bytes = file === undefined ? undefined : machine.fs.read(file);
  if (bytes === undefined || isFailure(bytes)) return false;
  return valueAt(stateOf(bytes), 'projects', toPosix(project), 'hasClaudeMdExternalIncludesApproved') === true;
}

export function openSession(machine: Machine, settings: SettingsFile[]): Session {
  const { fs, cwd, env } = machine;
  const gitRoot = gitRootOf(fs, cwd);
  const mainRoot = gitRoot === undefined ? cwd : mainCheckoutOf(fs, gitRoot);
  const moved = settingAt(ownSettings(settings), 'env', 'CLAUDE_CONFIG_DIR')?.value;
  return {
    machine,
    settings,
    managedFolder: managedFolderOf(machine),
    userFolder: userFolderOf(
      typeof moved === 'string' ? { ...machine, env: { ...env, CLAUDE_CONFIG_DIR: moved } } : machine,
    ),
    gitRoot,
    root: gitRoot ?? cwd,
    mainRoot,
    folders: foldersUpFrom(cwd).toReversed(),
    isApproved: () => isApprovedFor(machine, mainRoot),
    exclusionOf: exclusionFinder(fs, settings),
  };
}

/** A worktree inside its main checkout has its own copy of the files in these folders. */
export const isOuterCheckout = ({ root, mainRoot }: Session, folder: string): boolean =>
  root !== mainRoot && isInside(mainRoot, root) && isInside(mainRoot, folder) && !isInside(root, folder);

const SET_BY_ANY_LAYER = new Set(['CLAUDE_CODE_DISABLE_CLAUDE_MDS', 'CLAUDE_CODE_DISABLE_AUTO_MEMORY']);

export const isYes = (value: unknown): boolean => /^(?:1|true|yes|on)$/i.test(String(value).trim());

/** A variable as the host sees it: the `env` of its settings beats the process's own. */
export function variableOf({ machine, settings }: Session, name: string): { value: unknown; cause?: Place } {
  const setting = settingAt(SET_BY_ANY_LAYER.has(name) ? settings : ownSettings(settings), 'env', name);
  return setting ? { value: setting.value, cause: setting.place() } : { value: machine.env[name] };
}

/** The first of `names` that is set. `effect` completes "Claude Code …". */
export function switchOf(session: Session, names: readonly string[], effect: string): Switch | undefined {
  for (const name of names) {
    const { value, cause } = variableOf(session, name);
    if (isYes(value)) return { why: `${name} is set, so Claude Code ${effect}.`, remedy: `Unset ${name}.`, cause };
  }
  return undefined;
}

export const BARE_MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];
