import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import type { Layer } from '../../model/source.ts';
import { type Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { gitRootOf, mainCheckoutOf } from '../../system/repository.ts';
import { decodeText } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import {
  readSettingsFile,
  refusalToStart,
  type SettingsContent,
  type SettingsFile,
  settingAt,
} from '../loading/settings-file.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { tomlSettings } from './toml.ts';

export interface Trust {
  level: 'trusted' | 'untrusted' | 'unset';
  /** The entry that decides it. */
  place?: Place;
}

export interface ProjectFolder {
  folder: string;
  /** Its `.codex` folder counts only when this is `trusted`. */
  trust: Trust;
  config: SettingsFile | undefined;
}

export interface Config {
  /** In force, weakest first: system, user, each trusted project folder's, managed. */
  files: SettingsFile[];
  requirements: SettingsFile | undefined;
  /** The nearest folder with a root marker, else the start folder. */
  root: string;
  /** From `root` down to the start folder. */
  folders: ProjectFolder[];
  /** The start folder's. Project instructions are sent unless it is `untrusted`. */
  trust: Trust;
  /** Set if a file in force is faulty. */
  stopsHost: Omission | undefined;
}

const isString = (value: unknown): boolean => typeof value === 'string';
const isStringList = (value: unknown): boolean => Array.isArray(value) && value.every(isString);
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

const TYPED_KEYS = [
  ['instructions', isString, 'a string'],
  ['developer_instructions', isString, 'a string'],
  ['model_instructions_file', isString, 'a string'],
  ['project_doc_fallback_filenames', isStringList, 'a list of strings'],
  ['project_root_markers', isStringList, 'a list of strings'],
  ['project_doc_max_bytes', isCount, 'a whole number'],
] as const;

const parseConfig = weakMemo((bytes: Buffer): SettingsContent => {
  const content = tomlSettings(decodeText(bytes));
  const [key, , type] = TYPED_KEYS.find(([name, fits]) => name in content.value && !fits(content.value[name])) ?? [];
  if (key === undefined) return content;
  const fault = { line: content.lineOf(key), what: `gives ${key} the wrong type`, remedy: `Make it ${type}.` };
  return { ...content, fault };
});

function readIn({ fs }: Machine, folder: string | undefined, name: string, layer: Layer): SettingsFile[] {
  const read = folder && readSettingsFile(fs, { file: path.join(folder, name), layer }, parseConfig);
  return read ? [read] : [];
}

function rootOf({ fs, cwd }: Machine, files: readonly SettingsFile[]): string {
  const markers = stringsOf(settingAt(files, 'project_root_markers')?.value ?? '.git');
  return foldersUpFrom(cwd).find((folder) => markers.some((marker) => fs.stat(path.join(folder, marker)))) ?? cwd;
}

/** The folder whose trust entry covers the repository: a worktree's main checkout, and none for a submodule. */
function repositoryOf({ fs, cwd }: Machine): string[] {
  const gitRoot = gitRootOf(fs, cwd);
  const checkout = gitRoot && mainCheckoutOf(fs, gitRoot);
  return checkout && fs.stat(path.join(checkout, '.git'))?.kind === 'folder' ? [checkout] : [];
}

/** By the first of `folders` that has an entry. Folders above them do not count. */
function trustOf(files: readonly SettingsFile[], folders: readonly string[]): Trust {
  for (const folder of folders) {
    const { value, place } = settingAt(files, 'projects', folder, 'trust_level') ?? {};
    if (value === 'trusted' || value === 'untrusted') return { level: value, place };
  }
  return { level: 'unset' };
}

export function readConfig(machine: Machine): Config {
  const { cwd } = machine;
  const systemFolder = managedFolderOf(machine);
  const userFolder = userFolderOf(machine);
  const below = [
    ...readIn(machine, systemFolder, 'config.toml', 'managed'),
    ...readIn(machine, userFolder, 'config.toml', 'user'),
  ];
  const above = readIn(machine, systemFolder, 'managed_config.toml', 'managed');
  const requirements = readIn(machine, systemFolder, 'requirements.toml', 'managed');
  const outer = [...below, ...above];

  const root = rootOf(machine, outer);
  const repository = repositoryOf(machine);
  const folders = foldersUpFrom(cwd, root)
    .reverse()
    .map((folder): ProjectFolder => {
      const own = path.join(folder, '.codex');
      const [config] =
        own === userFolder ? [] : readIn(machine, own, 'config.toml', folder === root ? 'project' : 'nested');
      return { folder, config, trust: trustOf(outer, [folder, root, ...repository]) };
    });
  const trusted = folders.flatMap(({ config, trust }) => (config && trust.level === 'trusted' ? [config] : []));
  const files = [...below, ...trusted, ...above];
  return {
    files,
    requirements: requirements[0],
    root,
    folders,
    trust: trustOf(outer, [cwd, ...repository]),
    stopsHost: refusalToStart('Codex', [...files, ...requirements]),
  };
}
