import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['CODEX_HOME'];
  return moved ? path.resolve(machine.cwd, moved) : homePath(machine, '.codex');
}

export function managedFolderOf(machine: Machine): string {
  if (machine.platform !== 'win32') return systemPath(machine, '/etc/codex');
  return systemPath(machine, path.join(machine.env['ProgramData'] ?? 'C:\\ProgramData', 'OpenAI', 'Codex'));
}
