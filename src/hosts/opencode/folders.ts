import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

export function managedFolderOf(machine: Machine): string {
  if (machine.platform === 'darwin') return systemPath(machine, '/Library/Application Support/opencode');
  return systemPath(machine, machine.platform === 'win32' ? 'C:\\ProgramData\\opencode' : '/etc/opencode');
}

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['XDG_CONFIG_HOME'];
  return moved ? path.resolve(machine.cwd, moved, 'opencode') : homePath(machine, '.config', 'opencode');
}
