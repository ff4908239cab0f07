import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

/** The organisation's folder. Only the Linux one was observed; the others are documented. */
export function managedFolderOf(machine: Machine): string {
  if (machine.platform === 'darwin') return systemPath(machine, '/Library/Application Support/ClaudeCode');
  return systemPath(machine, machine.platform === 'win32' ? 'C:\\Program Files\\ClaudeCode' : '/etc/claude-code');
}

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['CLAUDE_CONFIG_DIR'];
  return moved ? path.resolve(machine.cwd, moved) : homePath(machine, '.claude');
}

/** The file in which the host records what the user approved, project by project. */
export function stateFileOf(machine: Machine): string | undefined {
  const moved = machine.env['CLAUDE_CONFIG_DIR'];
  return moved ? path.resolve(machine.cwd, moved, '.claude.json') : homePath(machine, '.claude.json');
}
