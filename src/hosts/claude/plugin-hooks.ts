import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { isRecord, stringAt, stringsOf } from '../../system/values.ts';
import type { HookFile } from '../hooks/entries.ts';
import { readHookFile } from '../hooks/files.ts';
import { listAt, recordAt } from '../json-values.ts';
import { userFolderOf } from './folders.ts';
import { type SettingsFile, settingAt } from './settings.ts';

export type PluginHookFile = HookFile & { pluginFolder: string };

function hookFilesOf(machine: Machine, pluginFolder: string, layer: HookFile['layer']): PluginHookFile[] {
  const read = (name: string) => readHookFile(machine, path.resolve(pluginFolder, name), layer);
  const [manifest] = read('.claude-plugin/plugin.json');
  const declared = manifest?.value['hooks'];
  const names = new Set(['hooks/hooks.json', ...stringsOf(declared)].map((name) => path.normalize(name)));
  const inline = manifest && isRecord(declared) ? [manifest] : [];
  return [...[...names].flatMap(read), ...inline].map((file) => ({ ...file, pluginFolder }));
}

/** The hook files of the installed plugins that `settings` enable. Each takes the layer that enables it. */
export function pluginHookFiles(machine: Machine, settings: readonly SettingsFile[]): PluginHookFile[] {
  const user = userFolderOf(machine);
  const [list] = readHookFile(machine, user && path.join(user, 'plugins', 'installed_plugins.json'), 'user');
  return Object.entries(recordAt(list?.value, 'plugins')).flatMap(([id, installs]) => {
    const enabled = settingAt(settings, 'enabledPlugins', id);
    const install = listAt(installs).find((one) => (stringAt(one, 'projectPath') ?? machine.cwd) === machine.cwd);
    const folder = stringAt(install, 'installPath');
    return enabled?.value && folder !== undefined ? hookFilesOf(machine, folder, enabled.from.layer) : [];
  });
}
