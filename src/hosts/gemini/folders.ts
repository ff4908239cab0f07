import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

/** A path in what the host takes as the home folder. */
export function geminiHomePath(machine: Machine, ...parts: string[]): string | undefined {
  const moved = machine.env['GEMINI_CLI_HOME'];
  return moved ? path.resolve(machine.cwd, moved, ...parts) : homePath(machine, ...parts);
}

export const userFolderOf = (machine: Machine): string | undefined => geminiHomePath(machine, '.gemini');

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

export const systemSettingsFileOf = (machine: Machine): string =>
  machine.env['GEMINI_CLI_SYSTEM_SETTINGS_PATH'] ||
  path.join(systemPath(machine, SYSTEM_FOLDERS[machine.platform] ?? '/etc/gemini-cli'), 'settings.json');

export const systemDefaultsFileOf = (machine: Machine): string =>
  machine.env['GEMINI_CLI_SYSTEM_DEFAULTS_PATH'] ||
  path.join(path.dirname(systemSettingsFileOf(machine)), 'system-defaults.json');
