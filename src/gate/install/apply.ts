import fs from 'node:fs';
import path from 'node:path';
import { launcherPath } from '../../hosts/hooks/launcher.ts';
import { applyEdits, changesSomething, type FileEdit, writeAtomically } from '../../system/edits.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import type { InstallPlan } from './plan.ts';

/** Removes the folders that a deleted file leaves empty: a host's folder alone is taken as a sign that it is in use. */
function tidy(machine: Machine, { file }: FileEdit): void {
  for (const folder of foldersUpFrom(path.dirname(file)).slice(0, 4)) {
    const isLandmark = folder === machine.home || folder === machine.cwd || path.basename(folder) === 'etc';
    if (isLandmark || machine.fs.linkTarget(folder) !== undefined || machine.fs.list(folder).length > 0) return;
    try {
      fs.rmdirSync(folder);
    } catch {
      return;
    }
  }
}

/** Writes a plan. Each file changes atomically, and running the command again finishes an interrupted one. */
export function applyPlan(machine: Machine, { edits, record }: InstallPlan, isRemoval: boolean): void {
  const saveRecord = () => {
    if (!record || !changesSomething(record)) return;
    // It may hold the text of a settings file, and those can hold keys.
    if (record.after === undefined) applyEdits([record]);
    else writeAtomically(record.file, record.after, { ownerOnly: true });
  };
  if (!isRemoval) saveRecord();
  applyEdits(edits);
  if (isRemoval) saveRecord();

  const launcher = edits.find(({ file, after }) => file === launcherPath(machine) && after !== undefined);
  if (launcher) fs.chmodSync(launcher.file, 0o755);
  for (const edit of edits.concat(record ?? [])) {
    if (edit.before !== undefined && edit.after === undefined) tidy(machine, edit);
  }
}
