import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom, isInside } from '../system/paths.ts';
import { protocol as claude } from './claude/protocol.ts';
import { protocol as codex } from './codex/protocol.ts';
import { protocol as copilot } from './copilot/protocol.ts';
import { protocol as cursor } from './cursor/protocol.ts';
import { protocol as gemini } from './gemini/protocol.ts';
import { launcherPath } from './hooks/launcher.ts';
import { protocol as opencode } from './opencode/protocol.ts';
import type { HookProtocol, Payload } from './protocol.ts';

// Apart from the registry, which would bring every loader and driver into the gate's bundle.
const PROTOCOLS = new Map(Object.entries({ claude, codex, gemini, copilot, opencode, cursor }));

/** The protocol of the host that sent `payload` to a hook that was installed for `hostId`. */
export function protocolFor(hostId: string, payload?: Payload): HookProtocol {
  const named = PROTOCOLS.get(hostId);
  if (!named) {
    throw new RuleholdError(`There is no host "${hostId}".`, { remedy: `Use ${[...PROTOCOLS.keys()].join(', ')}.` });
  }
  if (named !== claude || !payload) return named;
  return [cursor, copilot].find((borrower) => borrower.recognises?.(payload)) ?? named;
}

/**
 * The absolute paths through which any host's hooks can be changed or switched off, for a host started in
 * `machine.cwd` inside the repository at `root`. Each is a file, or a folder that counts with all that is in it.
 */
export function hookSettingsPaths(machine: Machine, root: string): string[] {
  const folders = isInside(root, machine.cwd) ? foldersUpFrom(machine.cwd, root) : [root];
  const paths = [...PROTOCOLS.values()].flatMap((protocol) => protocol.settingsPaths(machine, folders));
  return [...new Set(paths.concat(launcherPath(machine) ?? []))];
}
