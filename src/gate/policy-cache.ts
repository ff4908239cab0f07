// Parsing and validating a policy costs several times a whole hook call, so each session keeps the result as JSON.
import path from 'node:path';
import type { Policy } from '../model/policy.ts';
import type { PolicyText } from '../policy/files.ts';
import { type Machine, statePath } from '../system/machine.ts';
import { peekText } from '../system/text.ts';
import { sessionName } from './session-name.ts';

export interface CacheKey {
  /** Names the installed code, and so also the format of what is kept. */
  build: string;
  machine: Machine;
  session: string;
  texts: readonly PolicyText[];
}

/** Where the policy is kept, and the line that must come before it. */
export function cacheEntryOf({ build, machine, session, texts }: CacheKey): { file?: string; header: string } {
  const folder = statePath(machine, 'policies');
  const file = folder && path.join(folder, `${sessionName(session)}.jsonl`);
  // Comparing the texts themselves is exact, and cheaper than loading a hash function.
  return { file, header: `${JSON.stringify({ version: 1, build, session, folder: machine.cwd, texts })}\n` };
}

/** Undefined unless this build has parsed these very texts for this session. */
export function cachedPolicy(key: CacheKey): Policy | undefined {
  const { file, header } = cacheEntryOf(key);
  const text = file && peekText(key.machine.fs, file);
  try {
    return text?.startsWith(header) ? JSON.parse(text.slice(header.length)) : undefined;
  } catch {
    return undefined;
  }
}
