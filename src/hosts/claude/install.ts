import path from 'node:path';
import { commonGitFolderOf, gitRootOf, mainCheckoutOf } from '../../system/repository.ts';
import type { Installer } from '../hook-support.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { type Fallback, GATE_TIMEOUT_S, gateCommand, toolsNamed } from '../hooks/gate-command.ts';
import { hooksPart, ignorePart, inHome } from '../hooks/install-parts.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

const FALLBACK: Fallback = {
  harmless: toolsNamed('tool_name', 'Read|Glob|Grep|ToolSearch|AskUserQuestion'),
  tellsPerson: true,
};

const LOCAL_SETTINGS = '.claude/settings.local.json';

export const installer: Installer = (machine, level, gate) => {
  const hooksAt = (...names: string[]) =>
    hooksPart(path.join(...names), COMMON_EVENTS, (moment) => {
      const closed = moment === 'before-tool' && { onFailure: 'block' };
      return {
        hooks: [{ type: 'command', command: gateCommand(gate, moment, FALLBACK), timeout: GATE_TIMEOUT_S, ...closed }],
      };
    });
  if (level === 'managed') return [hooksAt(managedFolderOf(machine), 'managed-settings.d', '50-rulehold.json')];
  if (level === 'user') return [hooksAt(inHome(userFolderOf(machine)), 'settings.json')];

  const { fs, cwd } = machine;
  const shared = hooksAt(cwd, '.claude', 'settings.json');
  if (gitRootOf(fs, cwd) === undefined) return [shared];
  const reason = 'Started in a subfolder, Claude Code reads only the local settings. It runs the two copies once.';
  return [
    shared,
    { ...hooksAt(mainCheckoutOf(fs, cwd), LOCAL_SETTINGS), reason },
    ignorePart(path.join(commonGitFolderOf(fs, cwd), 'info', 'exclude'), `/${LOCAL_SETTINGS}`),
  ];
};
