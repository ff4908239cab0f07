import path from 'node:path';
import type { Installer } from '../hook-support.ts';
import { type Fallback, GATE_TIMEOUT_S, gateCommand, powerShellCommand, toolsNamed } from '../hooks/gate-command.ts';
import { hooksPart, inHome } from '../hooks/install-parts.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { OWN_EVENTS } from './hook-dialect.ts';

const FALLBACK: Fallback = {
  harmless: toolsNamed('toolName', 'view|rg|grep|glob|report_intent|ask_user'),
  refuse: (message) => `echo '{"permissionDecision":"deny","permissionDecisionReason":"${message}"}'`,
};

export const installer: Installer = (machine, level, gate) => {
  const folders = {
    managed: () => managedFolderOf(machine),
    user: () => path.join(inHome(userFolderOf(machine)), 'hooks'),
    project: () => path.join(machine.cwd, '.github', 'hooks'),
  };
  const itemAt: Parameters<typeof hooksPart>[2] = (moment) => ({
    type: 'command',
    bash: gateCommand(gate, moment, FALLBACK),
    powershell: powerShellCommand(gate),
    timeoutSec: GATE_TIMEOUT_S,
  });
  return [hooksPart(path.join(folders[level](), 'rulehold.json'), OWN_EVENTS, itemAt, { version: 1 })];
};
