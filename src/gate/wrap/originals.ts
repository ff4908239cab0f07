import fs from 'node:fs';
import type { HookEvent } from '../../model/call.ts';
import type { Hook } from '../../model/hook.ts';
import { appendJsonLine } from '../../system/json-lines.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { maskSecrets } from '../../system/secrets.ts';
import { shortened } from '../../system/words.ts';

const PART_BYTES = 1024 * 1024;
const LONGEST = 20_000;

/** Keeps what a hook really said, for the person. Gives the log's path, or undefined if it could not be written. */
export function logOriginal(
  machine: Machine,
  { host, session }: HookEvent,
  hook: Hook,
  said: string,
): string | undefined {
  const log = statePath(machine, 'log', 'hook-messages.jsonl');
  if (log === undefined) return undefined;
  const { event, file, line } = hook;
  const original = maskSecrets(shortened(said, LONGEST));
  try {
    if ((machine.fs.stat(log)?.size ?? 0) > PART_BYTES) fs.renameSync(log, log.replace(/\.jsonl$/, '-older.jsonl'));
    appendJsonLine(log, {
      version: 1,
      time: new Date().toISOString(),
      host,
      session,
      folder: machine.cwd,
      event,
      file,
      line,
      original,
    });
    return log;
  } catch {
    return undefined;
  }
}
