import path from 'node:path';
import type { Layer } from '../../../model/source.ts';
import type { FileSystem } from '../../../system/file-system.ts';
import { layerOf } from '../../loading/loaded.ts';
import { remembered } from '../../loading/remember.ts';
import type { Entry } from './gather.ts';
import type { RulesFolder } from './rules.ts';
import { isOuterCheckout, type Session } from './session.ts';

/** What the host finds in one folder of a project. */
export interface Places {
  shared: Entry[];
  local: Entry[];
  rules: RulesFolder[];
  agents: Entry[];
}

const foundIn = remembered((fs: FileSystem, folder: string, layer: Layer, isHome: boolean): Places => {
  const dot = path.join(folder, '.claude');
  const hasDot = fs.stat(dot) !== undefined;
  // `~/.claude` is never a project's folder, even when the user's own has been moved elsewhere.
  const hasProjectDot = hasDot && !isHome;
  const entries = (name: string, inDotToo: boolean, of = layer): Entry[] =>
    (inDotToo ? [folder, dot] : [folder])
      .map((holder) => path.join(holder, name))
      .filter((file) => fs.stat(file) ?? fs.linkTarget(file))
      .map((file) => ({ file, layer: of, kind: 'instructions' }));
  return {
    shared: entries('CLAUDE.md', hasProjectDot),
    local: entries('CLAUDE.local.md', false, 'local'),
    rules: hasProjectDot ? [{ folder: path.join(dot, 'rules'), layer, base: folder }] : [],
    agents: entries('AGENTS.md', hasDot),
  };
});

export function placesIn(session: Session, folder: string): Places {
  const { machine, root } = session;
  const places = foundIn(machine.fs, folder, layerOf(root, folder), folder === machine.home);
  return isOuterCheckout(session, folder) ? { shared: [], local: places.local, rules: [], agents: [] } : places;
}

export const managedRulesOf = ({ managedFolder, machine }: Session): RulesFolder[] => [
  { folder: path.join(managedFolder, '.claude', 'rules'), layer: 'managed', base: machine.cwd },
];

export const userRulesOf = ({ userFolder, machine }: Session): RulesFolder[] =>
  userFolder === undefined ? [] : [{ folder: path.join(userFolder, 'rules'), layer: 'user', base: machine.cwd }];
