import path from 'node:path';
import type { Moment } from '../../model/hook.ts';
import { homePath } from '../../system/machine.ts';
import type { Installer } from '../hook-support.ts';
import { type Fallback, GATE_TIMEOUT_S, gateCommand, powerShellCommand, toolsNamed } from '../hooks/gate-command.ts';
import { hooksPart, inHome } from '../hooks/install-parts.ts';
import { managedFolderOf } from './folders.ts';
import { EVENTS } from './protocol.ts';

const FALLBACK: Fallback = { harmless: toolsNamed('tool_name', 'Read|Grep'), pass: "echo '{}'" };

// preToolUse already sees the shell's calls.
const HOOKED = Object.fromEntries(Object.entries(EVENTS).filter(([event]) => event !== 'beforeShellExecution'));

export const installer: Installer = (machine, level, gate) => {
  const folders = {
    managed: () => managedFolderOf(machine),
    user: () => inHome(homePath(machine, '.cursor')),
    project: () => path.join(machine.cwd, '.cursor'),
  };
  const itemAt = (moment: Moment) => ({
    command: machine.platform === 'win32' ? powerShellCommand(gate) : gateCommand(gate, moment, FALLBACK),
    timeout: GATE_TIMEOUT_S,
    ...(moment === 'before-tool' && { failClosed: true }),
  });
  return [hooksPart(path.join(folders[level](), 'hooks.json'), HOOKED, itemAt, { version: 1 })];
};
