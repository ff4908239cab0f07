import path from 'node:path';
import type { Installer } from '../hook-support.ts';
import { inHome, listPart, wholeFilePart } from '../hooks/install-parts.ts';
import { GATE_CALL } from '../hooks/launcher.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { pluginText } from './plugin-text.ts';

export const installer: Installer = (machine, level, gate) => {
  const pluginIn = (...folders: string[]) =>
    wholeFilePart(path.join(...folders, 'rulehold.js'), pluginText(gate, machine.platform), (text) =>
      GATE_CALL.test(text),
    );
  if (level === 'project') return [pluginIn(machine.cwd, '.opencode', 'plugins')];
  if (level === 'user') return [pluginIn(inHome(userFolderOf(machine)), 'plugins')];
  // The managed folder has no plugins folder, so its config must name the file.
  const folder = managedFolderOf(machine);
  return [pluginIn(folder), listPart(path.join(folder, 'opencode.json'), 'plugin', './rulehold.js')];
};
