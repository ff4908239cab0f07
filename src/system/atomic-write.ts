// Not write-file-atomic: it takes a short write for a whole one, so on a nearly full disk it installs half a file.
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, writeFailure } from './errors.ts';
import { disk } from './file-system.ts';

/** No host loads a file of this name. The number is the writer's process id. */
const DRAFT = /^\.rulehold-(\d+)-\w+\.tmp$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

function regardless(action: () => void): void {
  try {
    action();
  } catch {
    // The write does not depend on it.
  }
}

/** Removes what writers that were killed have left in `folder`. */
function sweepDrafts(folder: string): void {
  for (const { name } of disk.list(folder)) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid !== undefined && !isRunning(Number(pid))) regardless(() => fs.rmSync(path.join(folder, name)));
  }
}

function replace(file: string, content: string | Buffer, ownerOnly: boolean): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  const mode = ownerOnly ? 0o600 : old?.mode;
  const draft = path.join(path.dirname(file), `.rulehold-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = fs.openSync(draft, 'wx', mode);
  try {
    try {
      fs.writeFileSync(descriptor, content);
      // Only root may give a file away, and some file systems have no modes.
      if (old) regardless(() => fs.fchownSync(descriptor, old.uid, old.gid));
      if (mode !== undefined) regardless(() => fs.fchmodSync(descriptor, mode));
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, file);
  } catch (error) {
    regardless(() => fs.rmSync(draft));
    throw error;
  }
}

/** Replaces the file whole or not at all. It writes through links, and keeps the mode of an existing file. */
export function writeAtomically(file: string, content: string | Buffer, { ownerOnly = false } = {}): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: ownerOnly ? 0o700 : undefined });
    const target = disk.realPath(file) ?? file;
    sweepDrafts(path.dirname(target));
    replace(target, content, ownerOnly);
  } catch (error) {
    throw writeFailure(file, 'It could not be written, and is unchanged', error);
  }
}
