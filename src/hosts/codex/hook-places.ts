import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

export const managedFolderOf = (machine: Machine): string =>
  systemPath(machine, machine.platform === 'win32' ? 'C:\\ProgramData\\OpenAI\\Codex' : '/etc/codex');

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['CODEX_HOME'];
  return moved ? path.resolve(machine.cwd, moved) : homePath(machine, '.codex');
}
