import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

export function managedFolderOf(machine: Machine): string {
  if (machine.platform === 'darwin') return systemPath(machine, '/Library/Application Support/GeminiCli');
  return systemPath(machine, machine.platform === 'win32' ? 'C:\\ProgramData\\gemini-cli' : '/etc/gemini-cli');
}

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['GEMINI_CLI_HOME'];
  return moved ? path.resolve(machine.cwd, moved, '.gemini') : homePath(machine, '.gemini');
}
