import path from 'node:path';
import type { Action } from '../../model/call.ts';

export const shellAction = (command: string, cwd: string, folder = '.'): Action => ({
  kind: 'shell',
  command,
  cwd: path.resolve(cwd, folder),
});

/** A change to one file. `change` gets its present text, and gives undefined to delete it. */
export function changeAction(
  cwd: string,
  written: string,
  change: (before: string | undefined) => string | undefined,
): Action {
  const file = path.resolve(cwd, written);
  return { kind: 'change', changes: [{ file, proposed: (read) => change(read(file)) }] };
}

/** `harmless` names, between spaces, the tools that change no file and run no command. */
export const readOrOther = (harmless: string, tool: string): Action => ({
  kind: harmless.split(/\s+/).includes(tool) ? 'read' : 'other',
});
