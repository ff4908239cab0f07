// What the Stop control keeps between the hook's calls in one session.
import path from 'node:path';
import { appendJsonLine } from '../../system/json-lines.ts';
import { gitRootOf } from '../../system/repository.ts';
import { stringsOf } from '../../system/values.ts';
import { forgetOlderThan, keep, keptFolder, nameFor, recall } from '../content/kept.ts';
import type { Gate } from '../gate.ts';
import { TOUCHED, touchedFolders, workFolderOf } from './touched.ts';
import { type Earlier, earlierWork, type Worktree } from './worktree.ts';

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

const fileOf = (gate: Gate, name: string): string =>
  path.join(workFolderOf(gate) ?? keptFolder(gate.machine, 'work'), name);

const earlierFile = (gate: Gate, root: string): string => fileOf(gate, `${nameFor(root)}.json`);

function recallEarlier(gate: Gate, root: string): Earlier | undefined {
  const record = recall(gate.machine, earlierFile(gate, root));
  return record && { dirt: stringsOf(record['dirt']), tips: stringsOf(record['tips']) };
}

export function touch(gate: Gate, folders: readonly string[]): void {
  const { machine } = gate;
  forgetOlderThan(machine, keptFolder(machine, 'work'), KEPT_FOR_MS);
  for (const folder of folders) {
    appendJsonLine(fileOf(gate, TOUCHED), { version: 1, folder });
    if (gitRootOf(machine.fs, folder) !== folder) continue;
    const earlier = earlierWork(machine, folder);
    // A parallel call may have been quicker, and its note is the earlier one.
    if (!recallEarlier(gate, folder)) keep(earlierFile(gate, folder), earlier);
  }
}

/** The worktrees that the session has touched and that still exist. `cwd` is where the agent is now. */
export function touchedWorktrees(gate: Gate, cwd: string): Worktree[] {
  const { fs } = gate.machine;
  const touched = touchedFolders(gate);
  const folders = [gate.root, ...(touched.length > 0 ? touched : [cwd])];
  const roots = [...new Set(folders.flatMap((folder) => gitRootOf(fs, fs.realPath(folder) ?? folder) ?? []))];
  const noted = roots.map((root) => recallEarlier(gate, root));
  // A worktree that the session made starts from commits that another one had.
  const tips = noted.flatMap((earlier) => earlier?.tips ?? []);
  return roots.map((root, index) => ({ root, earlier: noted[index] ?? { dirt: [], tips } }));
}

/** How the last stop went. */
export interface LastStop {
  /** A digest of what the agent was last told. */
  told?: string;
  /** How many stops in a row were refused. */
  refusals: number;
  /** Set while the agent is at rest: the files that it left uncommitted, and the worktrees where it left commits. */
  left?: string[];
}

export function recallStop(gate: Gate): LastStop {
  const { told, refusals, left } = recall(gate.machine, fileOf(gate, 'stop.json')) ?? {};
  return { told: stringsOf(told)[0], refusals: Number(refusals ?? 0), left: left ? stringsOf(left) : undefined };
}

export const keepStop = (gate: Gate, stop: LastStop): void => keep(fileOf(gate, 'stop.json'), stop);

export function startTurn(gate: Gate): void {
  const { machine, root: start } = gate;
  const { left, ...stop } = recallStop(gate);
  if (gitRootOf(machine.fs, start) && !touchedFolders(gate).includes(start)) touch(gate, [start]);
  if (!left) return;
  for (const { root, earlier } of touchedWorktrees(gate, start)) {
    const { dirt, tips } = earlierWork(machine, root, new Set(left));
    keep(earlierFile(gate, root), { dirt, tips: left.includes(root) ? earlier.tips : tips });
  }
  keepStop(gate, stop);
}
