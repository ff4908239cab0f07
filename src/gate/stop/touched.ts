// On the hook's usual path: with a Stop control, each call that could change something is looked up here.
import path from 'node:path';
import type { Call } from '../../model/call.ts';
import type { Run } from '../../shell/effects.ts';
import { isReading } from '../../shell/reading.ts';
import { isKnown } from '../../shell/unknown.ts';
import { readJsonLines } from '../../system/json-lines.ts';
import { statePath } from '../../system/machine.ts';
import { gitRootOf } from '../../system/repository.ts';
import { stringAt } from '../../system/values.ts';
import { type CallJudgement, hasGuard } from '../call.ts';
import type { Gate } from '../gate.ts';
import { sessionName } from '../session-name.ts';

/** The folder for what the Stop control knows of one session. */
export const workFolderOf = ({ machine, session }: Gate): string | undefined =>
  statePath(machine, 'work', sessionName(session));

export const TOUCHED = 'touched.jsonl';

/** The worktrees that the session has touched, and the folders that it may have made into one. */
export function touchedFolders(gate: Gate): string[] {
  const folder = workFolderOf(gate);
  const records = folder === undefined ? [] : readJsonLines(gate.machine.fs, path.join(folder, TOUCHED)).records;
  return [...new Set(records.flatMap(({ value }) => stringAt(value, 'folder') ?? []))];
}

function foldersOf(run: Run): string[] {
  const { args, cwd } = run;
  if (cwd === undefined || isReading(run)) return [];
  const moves = args.filter((_, index) => /^(?:-C|--prefix|--cwd|--work-tree)$/.test(args[index - 1] ?? ''));
  return [path.resolve(cwd, ...moves)];
}

/** Those of a call's places that the session has not touched before. */
export function newlyTouched(gate: Gate, { action }: Call, { effects, objections }: CallJudgement): string[] {
  if (!hasGuard(gate, 'stop') || action.kind === 'read' || objections.some(({ mode }) => mode === 'deny')) return [];
  const { fs } = gate.machine;
  const places = [...effects.runs.flatMap(foldersOf), ...effects.writes.map(({ file }) => path.dirname(file))];
  const folders = [...new Set(places)].filter(isKnown).flatMap((folder) => {
    const real = fs.realPath(folder);
    return [gitRootOf(fs, real ?? folder) ?? [], real === undefined ? folder : []].flat();
  });
  const known = new Set(touchedFolders(gate));
  return [...new Set([gitRootOf(fs, gate.root) ?? [], folders].flat())].filter((folder) => !known.has(folder));
}
