import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import type { SettingsFile } from '../loading/settings-file.ts';
import { readHookFile } from './files.ts';
import { pathsIn } from './places.ts';

/** The host whose hooks some others run too. */
export const LENDER = 'Claude Code';

/** That host's settings at the project's root. A broken one is left for its own host to report. */
export function borrowedSettings(machine: Machine): SettingsFile[] {
  const [shared, local] = pathsIn([projectRootOf(machine)], '.claude/settings.json', '.claude/settings.local.json');
  return [...readHookFile(machine, shared, 'project'), ...readHookFile(machine, local, 'local')];
}
