import path from 'node:path';
import { homePath, type Machine, systemPath } from '../../system/machine.ts';

export const managedFolderOf = (machine: Machine): string =>
  systemPath(
    machine,
    machine.platform === 'win32' ? 'C:\\ProgramData\\GitHub\\Copilot\\policy.d' : '/etc/github-copilot/policy.d',
  );

export function userFolderOf(machine: Machine): string | undefined {
  const moved = machine.env['COPILOT_HOME'];
  return moved ? path.resolve(machine.cwd, moved) : homePath(machine, '.copilot');
}
