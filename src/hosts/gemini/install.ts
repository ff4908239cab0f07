import path from 'node:path';
import type { Installer } from '../hook-support.ts';
import { type Fallback, GATE_TIMEOUT_S, gateCommand, powerShellCommand, toolsNamed } from '../hooks/gate-command.ts';
import { hooksPart, inHome } from '../hooks/install-parts.ts';
import { systemSettingsFileOf, userFolderOf } from './folders.ts';
import { EVENTS } from './protocol.ts';

const FALLBACK: Fallback = {
  harmless: toolsNamed('tool_name', 'read_file|list_directory|glob|grep_search|update_topic|ask_user'),
  tellsPerson: true,
};

export const installer: Installer = (machine, level, call) => {
  // The project's copy is the same as the user's, so that the host runs only one of them.
  const gate = { ...call, inProject: false };
  const hooksAt = (file: string) =>
    hooksPart(file, EVENTS, (moment) => {
      const command = machine.platform === 'win32' ? powerShellCommand(gate) : gateCommand(gate, moment, FALLBACK);
      return { hooks: [{ type: 'command', name: 'rulehold', command, timeout: GATE_TIMEOUT_S * 1000 }] };
    });
  if (level === 'managed') return [hooksAt(systemSettingsFileOf(machine))];
  const user = hooksAt(path.join(inHome(userFolderOf(machine)), 'settings.json'));
  if (level === 'user') return [user];
  const reason =
    "Started in a subfolder, Gemini CLI reads none of the project's settings, so the hook is in yours too. " +
    'There it holds for every project that has a policy.';
  return [hooksAt(path.join(machine.cwd, '.gemini', 'settings.json')), { ...user, reason, shared: true }];
};
