import path from 'node:path';
import type { Installer } from '../hook-support.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { type Fallback, GATE_TIMEOUT_S, gateCommand, powerShellCommand } from '../hooks/gate-command.ts';
import { hooksPart, inHome } from '../hooks/install-parts.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

// The host has no tool for reading: it reads through the shell.
const FALLBACK: Fallback = {
  harmless: '"tool_input":[{]"command":"(cat|ls|head|tail|grep|wc|pwd)( [[:alnum:] ./_-]*)?"',
  tellsPerson: true,
};

export const installer: Installer = (machine, level, gate) => {
  const folders = {
    managed: () => managedFolderOf(machine),
    user: () => inHome(userFolderOf(machine)),
    project: () => path.join(machine.cwd, '.codex'),
  };
  return [
    hooksPart(path.join(folders[level](), 'hooks.json'), COMMON_EVENTS, (moment) => {
      const command = machine.platform === 'win32' ? powerShellCommand(gate) : gateCommand(gate, moment, FALLBACK);
      return { hooks: [{ type: 'command', command, timeout: GATE_TIMEOUT_S }] };
    }),
  ];
};
