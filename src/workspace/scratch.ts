import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf, messageOf, RuleholdError } from '../system/errors.ts';
import { disk } from '../system/file-system.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom, isInside } from '../system/paths.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const open = new Set<string>();

function remove(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch {
    // A leftover in the temporary folder must not cost the user a result.
  }
}

const removeAll = (): void => open.forEach(remove);

function exitOn(signal: NodeJS.Signals): void {
  // Exit listeners run in order. Ours goes last, so that the processes have ended before their folders go.
  process.off('exit', removeAll).on('exit', removeAll);
  process.exit(128 + os.constants.signals[signal]);
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', removeAll);
  for (const signal of SIGNALS) process[method](signal, exitOn);
}

function makeFolder({ env }: Machine): string {
  const parent = env['TMPDIR'] || os.tmpdir();
  try {
    return fs.realpathSync.native(fs.mkdtempSync(path.join(parent, 'rulehold-')));
  } catch (error) {
    throw new RuleholdError(`No scratch folder can be made there (${codeOf(error) ?? messageOf(error)}).`, {
      file: parent,
      remedy: 'Set TMPDIR to a folder that you may write in.',
    });
  }
}

/** Lends `work` an empty, owner-only folder, and removes it afterwards: also after an error or Ctrl-C. */
export async function withScratch<Result>(
  machine: Machine,
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = makeFolder(machine);
  if (open.size === 0) listen('on');
  open.add(folder);
  try {
    return await work(folder);
  } finally {
    remove(folder);
    open.delete(folder);
    if (open.size === 0) listen('off');
  }
}

/** A repository can hold a link to the user's own files, and a checkout of it then does too. */
function leadsOutOf(folder: string, entry: string): boolean {
  if (disk.linkTarget(entry) === undefined) return false;
  return !isInside(disk.realPath(folder) ?? folder, disk.realPath(entry) ?? '');
}

/** Writes files by their paths from `folder`. Only for scratch folders: it is not atomic. */
export function writeFiles(folder: string, files: Readonly<Record<string, string | Buffer>>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.resolve(folder, name);
    if (!isInside(folder, file)) throw new Error(`${name} is outside the scratch folder ${folder}.`);
    for (const step of foldersUpFrom(file, folder).slice(0, -1).reverse()) {
      if (leadsOutOf(folder, step)) fs.unlinkSync(step);
    }
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

/** Whether writing to `file` would stay inside a scratch folder, wherever the links above it lead. */
export function isScratch({ fs: files }: Machine, file: string): boolean {
  const real = foldersUpFrom(path.dirname(file)).flatMap((folder) => files.realPath(folder) ?? [])[0] ?? '';
  return real.split(path.sep).some((name) => /^rulehold-(test-)?[A-Za-z0-9]{6}$/.test(name));
}
