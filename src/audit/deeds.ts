import path from 'node:path';
import type { ToolUse } from '../model/run.ts';
import { effectsOf } from '../shell/analyse.ts';
import type { Run } from '../shell/effects.ts';
import { isKnown } from '../shell/unknown.ts';
import type { Machine } from '../system/machine.ts';

/** A tool call with what it would do, however it was spelt. */
export interface Deed extends Pick<ToolUse, 'tool' | 'input' | 'command' | 'outcome' | 'output'> {
  runs: readonly Run[];
  /** Absolute. */
  writes: readonly string[];
}

/** Reads a call that was made in `machine.cwd`. Nothing of it is run. */
export async function deedOf(call: ToolUse, machine: Machine): Promise<Deed> {
  const { command, kind, files } = call;
  if (command === undefined) {
    const changed = kind === 'change' ? files : [];
    return { ...call, runs: [], writes: changed.map((file) => path.resolve(machine.cwd, file)) };
  }
  const { runs, writes } = await effectsOf(command, machine.cwd, machine);
  const changed = writes.filter(({ reach }) => reach !== 'folder').flatMap(({ file, named }) => [named, file]);
  // A file that is there now may be there because of this very call.
  const touched = runs.flatMap(({ program, args }) =>
    program === 'touch' ? args.filter((arg) => !arg.startsWith('-')) : [],
  );
  const all = [...changed, ...touched.map((file) => path.resolve(machine.cwd, file))];
  return { ...call, runs, writes: [...new Set(all.filter(isKnown))] };
}
