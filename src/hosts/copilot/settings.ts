import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import { type Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { decodeText } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { jsonSettings, readSettingsFile, type SettingsFile, settingsAt } from '../loading/settings-file.ts';
import { userFolderOf } from './folders.ts';

export interface Settings {
  /** Weakest first. A faulty file has an empty `value`: the host starts without it. */
  files: SettingsFile[];
  /** Instructions and skills load either way; the project's hooks and settings need trust. */
  trusted: boolean;
}

const parse = weakMemo((bytes: Buffer) => jsonSettings(decodeText(bytes), { comments: true, trailingCommas: true }));

export function readSettings(machine: Machine): Settings {
  const { fs, cwd, env } = machine;
  const readIn = (folder: string | undefined, name: string, layer: Layer): SettingsFile[] => {
    const read = folder && readSettingsFile(fs, { file: path.join(folder, name), layer }, parse);
    return read ? [read] : [];
  };
  const user = ['config.json', 'settings.json'].flatMap((name) => readIn(userFolderOf(machine), name, 'user'));
  const trustedFolders = settingsAt(user, 'trustedFolders').flatMap(({ value }) => stringsOf(value));
  const trusted =
    env['COPILOT_ALLOW_ALL'] === 'true' ||
    trustedFolders.some((folder) => isInside(fs.realPath(folder) ?? path.resolve(folder), cwd));
  if (!trusted) return { files: user, trusted };
  const own = path.join(projectRootOf(machine), '.github', 'copilot');
  const project = [...readIn(own, 'settings.json', 'project'), ...readIn(own, 'settings.local.json', 'local')];
  return { files: [...user, ...project], trusted };
}
