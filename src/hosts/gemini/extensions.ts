import path from 'node:path';
import type { Place } from '../../model/place.ts';
import type { Machine } from '../../system/machine.ts';
import { toPosix } from '../../system/paths.ts';
import { stringAt, stringsOf } from '../../system/values.ts';
import { settingAt } from '../loading/settings-file.ts';
import { geminiHomePath } from './folders.ts';
import { readJsonFile } from './settings.ts';

export interface Extension {
  folder: string;
  contextFiles: string[];
  /** The entry that turns it off in the start folder. */
  disabledBy: Place | undefined;
}

/** An override is a folder, or a folder and all below it if it ends in `*`. The last that covers `cwd` decides. */
function isDisabled(overrides: readonly string[], cwd: string): boolean {
  const folder = `${toPosix(cwd)}/`.replace(/^\/?/, '/');
  const decisive = overrides.findLast((override) => {
    const rule = override.replace(/^!/, '');
    return rule.endsWith('*') ? folder.startsWith(rule.slice(0, -1)) : folder === rule;
  });
  return decisive?.startsWith('!') ?? false;
}

export function extensionsOf(machine: Machine): Extension[] {
  const top = geminiHomePath(machine, '.gemini', 'extensions');
  if (top === undefined) return [];
  const enablement = readJsonFile(machine, path.join(top, 'extension-enablement.json'));
  const folders = machine.fs.list(top).map(({ name }) => path.join(top, name));
  return folders.toSorted().flatMap((folder) => {
    const [manifest] = readJsonFile(machine, path.join(folder, 'gemini-extension.json'));
    const name = stringAt(manifest?.value, 'name');
    if (!manifest || !name || !manifest.value['version']) return [];
    const names = stringsOf(manifest.value['contextFileName'] || 'GEMINI.md');
    const overrides = settingAt(enablement, name, 'overrides');
    const disabledBy = isDisabled(stringsOf(overrides?.value), machine.cwd) ? overrides?.place : undefined;
    return [{ folder, contextFiles: names.map((file) => path.join(folder, file)), disabledBy }];
  });
}
