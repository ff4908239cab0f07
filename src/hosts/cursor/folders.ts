import { type Machine, systemPath } from '../../system/machine.ts';

export function managedFolderOf(machine: Machine): string {
  if (machine.platform === 'darwin') return systemPath(machine, '/Library/Application Support/Cursor');
  return systemPath(machine, machine.platform === 'win32' ? 'C:\\ProgramData\\Cursor' : '/etc/cursor');
}
