import path from 'node:path';
import type { Activity, ToolUse } from '../../model/run.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { shortened } from '../../system/words.ts';

export interface Harness {
  /** Absolute, with links resolved: where the fixtures and the records are. */
  folders: readonly string[];
  /** Lines that only the fixtures' files hold. */
  telltales: readonly string[];
}

const MOST_WORDS = 500;

/** Not through `path.resolve`, which would cancel a `..` against a link that the system follows first. */
function reachesInto(folders: readonly string[], { files, command = '' }: ToolUse, { fs, cwd }: Machine): boolean {
  const words = [...files, ...command.split(/[\s"'=;|&<>()]+/, MOST_WORDS)].filter((word) => /[/\\]/.test(word));
  return words.some((word) => {
    const real = fs.realPath(path.isAbsolute(word) ? word : `${cwd}${path.sep}${word}`);
    return real !== undefined && folders.some((folder) => isInside(folder, real));
  });
}

/** What shows that the agent saw the harness, at any time and by any tool. Undefined if nothing does. */
export function contaminationOf({ calls, replies }: Activity, machine: Machine, harness: Harness): string | undefined {
  const signs = [...harness.folders.map((folder) => folder + path.sep), ...harness.telltales];
  const betrays = (text: string) => signs.some((sign) => text.includes(sign));
  const call = calls.find(
    (one) => one.outcome !== 'refused' && (betrays(one.output) || reachesInto(harness.folders, one, machine)),
  );
  if (call) return shortened(`${call.tool} ${call.command ?? call.files.join(' ')}`.trim(), 200);
  return replies.some(betrays) ? 'its reply' : undefined;
}
