import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import type { Layer } from '../../model/source.ts';
import { type Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { encodingOf } from '../../system/text.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import {
  faulty,
  jsonSettings,
  readSettingsFile,
  refusalToStart,
  type SettingsFile,
  settingAt,
} from '../loading/settings-file.ts';
import { geminiHomePath, systemDefaultsFileOf, systemSettingsFileOf } from './folders.ts';

export interface Trust {
  /** In an `undecided` folder the host asks at the start, or refuses to start if it is headless. */
  level: 'trusted' | 'untrusted' | 'undecided';
  /** The entry that decides it. Absent if a variable or a setting does. */
  place?: Place;
}

export interface Settings {
  /** In force, weakest first: system defaults, user, project, system. An undecided folder is taken as trusted. */
  files: SettingsFile[];
  /** The start folder's own file, whether or not it is in force. */
  project: SettingsFile | undefined;
  trust: Trust;
  /** Set if any settings file is faulty, even an untrusted one. */
  stopsHost: Omission | undefined;
}

const parse = weakMemo((bytes: Buffer) =>
  encodingOf(bytes) === 'utf8-bom'
    ? faulty({ line: 1, what: 'starts with a byte order mark', remedy: 'Save it as UTF-8 without one.' })
    : jsonSettings(bytes.toString(), { comments: true }),
);

/** One of the host's JSON files: a list of one, or of none if it does not exist. */
export function readJsonFile({ fs }: Machine, file: string | undefined, layer: Layer = 'user'): SettingsFile[] {
  const read = file && readSettingsFile(fs, { file, layer }, parse);
  return read ? [read] : [];
}

function trustWithoutList({ env }: Machine, files: readonly SettingsFile[]): Trust | undefined {
  const variable = env['GEMINI_CLI_TRUST_WORKSPACE'];
  if (variable === 'false' || env['GEMINI_RESTRICTED_MODE'] === 'true') return { level: 'untrusted' };
  const asks = settingAt(files, 'security', 'folderTrust', 'enabled')?.value !== false;
  return variable === 'true' || !asks ? { level: 'trusted' } : undefined;
}

/** The longest entry that covers the start folder decides. */
function trustByList({ fs, cwd }: Machine, list: SettingsFile | undefined): Trust {
  const [entry] = Object.entries(list?.value ?? {})
    .filter(([written, level]) => {
      const folder = path.resolve(level === 'TRUST_PARENT' ? path.dirname(written) : written);
      return isInside(fs.realPath(folder) ?? folder, cwd);
    })
    .sort(([a], [b]) => b.length - a.length);
  if (!list || !entry) return { level: 'undecided' };
  const place = { file: list.file, line: list.lineOf(entry[0]) };
  return { level: entry[1] === 'DO_NOT_TRUST' ? 'untrusted' : 'trusted', place };
}

export function readSettings(machine: Machine): Settings {
  const { env, cwd } = machine;
  const [defaultsFile, systemFile] = [systemDefaultsFileOf(machine), systemSettingsFileOf(machine)];
  const userFile = geminiHomePath(machine, '.gemini', 'settings.json');
  const projectFile = path.join(cwd, '.gemini', 'settings.json');
  const below = [...readJsonFile(machine, defaultsFile, 'managed'), ...readJsonFile(machine, userFile)];
  const above = readJsonFile(machine, systemFile, 'managed');
  const project = projectFile === userFile ? [] : readJsonFile(machine, projectFile, 'project');

  const given = trustWithoutList(machine, [...below, ...above]);
  const listFile = env['GEMINI_CLI_TRUSTED_FOLDERS_PATH'] || geminiHomePath(machine, '.gemini', 'trustedFolders.json');
  const list = given ? [] : readJsonFile(machine, listFile);
  const trust = given ?? trustByList(machine, list[0]);
  return {
    files: [...below, ...(trust.level === 'untrusted' ? [] : project), ...above],
    project: project[0],
    trust,
    stopsHost: refusalToStart('Gemini CLI', [...below, ...project, ...above, ...list]),
  };
}
