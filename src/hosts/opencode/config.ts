import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import type { Layer } from '../../model/source.ts';
import { homePath, type Machine, resolvePath } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { decodeText, lineAt, peekText } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import {
  faulty,
  jsonSettings,
  readSettingsFile,
  refusalToStart,
  type SettingsContent,
  type SettingsFault,
  type SettingsFile,
} from '../loading/settings-file.ts';
import { worktreeOf } from '../loading/worktree.ts';
import { permissionFault } from './permission-rules.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

export interface ConfigFolder {
  folder: string;
  layer: Layer;
}

export interface Config {
  /** In force, weakest first, with `{env:NAME}` and `{file:PATH}` filled in. There is no trust step. */
  files: SettingsFile[];
  /** The first of `files`, from the global folder. Their lists replace each other; all other lists add up. */
  global: SettingsFile[];
  /** The folders that hold agents, skills and plugins, weakest first. They need not exist. */
  folders: ConfigFolder[];
  /** From the start folder up to the git root, or through every parent outside git. */
  chain: ConfigFolder[];
  stopsHost: Omission | undefined;
}

export const isSwitchedOn = ({ env }: Machine, name: string): boolean => /^(?:1|true)$/i.test(env[name] ?? '');

export function customFolderOf({ env, cwd }: Machine): string | undefined {
  const folder = env['OPENCODE_CONFIG_DIR'];
  return folder ? path.resolve(cwd, folder) : undefined;
}

function parseText(text: string): SettingsContent {
  const content = jsonSettings(text === '' ? '{}' : text, { comments: true, trailingCommas: true });
  const entries = content.value['instructions'] ?? [];
  if (Array.isArray(entries) && entries.every((entry) => typeof entry === 'string')) {
    return { ...content, fault: content.fault ?? permissionFault(content) };
  }
  const what = 'gives "instructions" the wrong type';
  return { ...content, fault: { line: content.lineOf('instructions'), what, remedy: 'Make it a list of strings.' } };
}

/** The host fills in its placeholders as text, before it parses. */
function parseFilled(machine: Machine, folder: string, raw: string): SettingsContent {
  const text = raw.replace(/\{env:([^{}\n]+)\}/g, (_, name: string) => machine.env[name] ?? '');
  let fault: SettingsFault | undefined;
  const filled = text.replace(
    /^[ \t]*\/\/.*|\{file:([^{}\n]+)\}/gm,
    (whole, written: string | undefined, at: number) => {
      if (written === undefined) return whole;
      const content = peekText(machine.fs, resolvePath(machine, folder, written));
      if (content !== undefined) return JSON.stringify(content.trim()).slice(1, -1);
      fault ??= { line: lineAt(text, at), what: `has ${whole}, which cannot be read`, remedy: 'Correct that path.' };
      return '';
    },
  );
  return fault ? faulty(fault) : parseText(filled);
}

const parsePlain = weakMemo((bytes: Buffer) => {
  const text = decodeText(bytes);
  return /\{(?:env|file):/.test(text) ? undefined : parseText(text);
});

function readFile(machine: Machine, file: string, layer: Layer): SettingsFile[] {
  const parse = (bytes: Buffer): SettingsContent =>
    parsePlain(bytes) ?? parseFilled(machine, path.dirname(file), decodeText(bytes));
  const read = readSettingsFile(machine.fs, { file, layer }, parse);
  return read ? [read] : [];
}

function filesFromVariables(machine: Machine): { named: SettingsFile[]; inline: SettingsFile[] } {
  const { OPENCODE_CONFIG: file, OPENCODE_CONFIG_CONTENT: text } = machine.env;
  return {
    named: file ? readFile(machine, path.resolve(machine.cwd, file), 'user') : [],
    inline: text
      ? [{ file: '$OPENCODE_CONFIG_CONTENT', layer: 'user', ...parseFilled(machine, machine.cwd, text) }]
      : [],
  };
}

const personal = (folder: string | undefined): ConfigFolder[] => (folder ? [{ folder, layer: 'user' }] : []);

export function readConfig(machine: Machine): Config {
  const readIn = ({ folder, layer }: ConfigFolder, names = ['opencode.json', 'opencode.jsonc']): SettingsFile[] =>
    machine.fs.stat(folder) ? names.flatMap((name) => readFile(machine, path.join(folder, name), layer)) : [];
  const root = worktreeOf(machine);
  const chain = foldersUpFrom(machine.cwd, root).map((folder): ConfigFolder => ({
    folder,
    layer: root === undefined || folder === root ? 'project' : 'nested',
  }));
  const project = isSwitchedOn(machine, 'OPENCODE_DISABLE_PROJECT_CONFIG') ? [] : chain;
  const globalFolder = personal(userFolderOf(machine));
  const ownFolders = uniqueBy(
    [
      ...project.map(({ folder, layer }) => ({ folder: path.join(folder, '.opencode'), layer })),
      ...personal(homePath(machine, '.opencode')),
      ...personal(customFolderOf(machine)),
    ],
    ({ folder }) => folder,
  );
  const global = globalFolder.flatMap((folder) => readIn(folder, ['config.json', 'opencode.json', 'opencode.jsonc']));
  const { named, inline } = filesFromVariables(machine);
  const files = [
    ...global,
    ...named,
    ...[...project.toReversed(), ...ownFolders].flatMap((folder) => readIn(folder)),
    ...inline,
    ...readIn({ folder: managedFolderOf(machine), layer: 'managed' }),
  ];
  const folders = [...globalFolder, ...ownFolders];
  return { files, global, folders, chain, stopsHost: refusalToStart('OpenCode', files) };
}
