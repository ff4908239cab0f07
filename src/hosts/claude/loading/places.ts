import path from 'node:path';
import { layerOf } from '../../loading/loaded.ts';
import type { Entry } from './gather.ts';
import type { RulesFolder } from './rules.ts';
import { dotFolderOf, isOuterCheckout, type Session } from './session.ts';

/** Where the host looks in one folder of a project. */
export interface Places {
  shared: Entry[];
  local: Entry;
  rules: RulesFolder[];
  agents: Entry[];
}

export function placesIn(session: Session, folder: string): Places {
  const layer = layerOf(session.root, folder);
  const entry = (...parts: string[]): Entry => ({ file: path.join(...parts), layer, kind: 'instructions' });
  const local: Entry = { ...entry(folder, 'CLAUDE.local.md'), layer: 'local' };
  if (isOuterCheckout(session, folder)) return { shared: [], local, rules: [], agents: [] };
  const dot = dotFolderOf(session, folder);
  return {
    shared: [entry(folder, 'CLAUDE.md'), ...(dot ? [entry(dot, 'CLAUDE.md')] : [])],
    local,
    rules: dot ? [{ folder: path.join(dot, 'rules'), layer, base: folder }] : [],
    agents: [entry(folder, 'AGENTS.md'), entry(folder, '.claude', 'AGENTS.md')],
  };
}

export const managedRulesOf = ({ managedFolder, machine }: Session): RulesFolder[] => [
  { folder: path.join(managedFolder, '.claude', 'rules'), layer: 'managed', base: machine.cwd },
];

export const userRulesOf = ({ userFolder, machine }: Session): RulesFolder[] =>
  userFolder === undefined ? [] : [{ folder: path.join(userFolder, 'rules'), layer: 'user', base: machine.cwd }];
