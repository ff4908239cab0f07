import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import { git } from '../../system/git.ts';
import type { Env } from '../../system/machine.ts';
import { foldersUpFrom, isInside } from '../../system/paths.ts';
import type { Origin } from '../../workspace/checkout.ts';
import { writeFiles } from '../../workspace/scratch.ts';
import { type Overlay, type Trial, TRIAL_FOLDER } from './definition.ts';

export const originOf = ({ root, commit }: Trial): Origin => ({ commit: { repository: root, id: commit } });

/** A committed link could lead a write back to the user's own files. */
function placeIn(checkout: string, name: string): string {
  const file = path.join(checkout, name);
  const [landing = ''] = foldersUpFrom(path.dirname(file)).flatMap((folder) => disk.realPath(folder) ?? []);
  if (isInside(checkout, landing)) return file;
  throw new RuleholdError(`${name} lies behind a link that leaves the repository.`, { remedy: 'Use another path.' });
}

export function applyOverlay(checkout: string, overlay: Overlay): void {
  for (const [name, text] of Object.entries(overlay)) {
    if (text === undefined) fs.rmSync(placeIn(checkout, name), { recursive: true, force: true });
    else writeFiles(checkout, { [placeIn(checkout, name)]: text });
  }
}

/** Links each package, not their folder, so that an install in the checkout replaces links and spares the originals. */
function linkEntries(from: string, to: string, landing: (real: string) => string): void {
  fs.mkdirSync(to, { recursive: true });
  for (const { name } of disk.list(from)) {
    const [entry, link] = [path.join(from, name), path.join(to, name)];
    if (name.startsWith('@') || name === '.bin') linkEntries(entry, link, landing);
    else if (name.startsWith('.')) continue;
    else if (disk.stat(entry)?.kind === 'file' && !disk.linkTarget(entry)) fs.copyFileSync(entry, link);
    else fs.symlinkSync(landing(disk.realPath(entry) ?? entry), link, 'junction');
  }
}

function linkPackages({ root, link }: Trial, checkout: string): void {
  // A workspace's own packages lead to the checkout's copy of them.
  const landing = (real: string) =>
    isInside(root, real) && !link.some((name) => isInside(path.join(root, name), real))
      ? path.join(checkout, path.relative(root, real))
      : real;
  for (const name of link) {
    const [from, to] = [path.join(root, name), placeIn(checkout, name)];
    if (disk.stat(from) && !disk.stat(to) && !disk.linkTarget(to)) linkEntries(from, to, landing);
  }
  writeFiles(checkout, { '.git/info/exclude': link.map((name) => `/${name}\n`).join('') });
}

/** Makes a fresh checkout what a run works on: without the harness, and by default without instructions and hooks. */
export function prepareTree(trial: Trial, checkout: string, overlay: Overlay, keepsAgentFiles = false): void {
  const removed = [TRIAL_FOLDER, ...(keepsAgentFiles ? [] : trial.agentFiles)];
  applyOverlay(checkout, { ...Object.fromEntries(removed.map((name) => [name, undefined])), ...overlay });
  linkPackages(trial, checkout);
}

/** The next commit is then the only one. Otherwise `git log -p` would show the solutions, and a seed that was mended. */
export function forgetHistory(checkout: string, env: Env): void {
  git({ cwd: checkout, env }, ['update-ref', '-d', 'HEAD']);
  applyOverlay(checkout, { '.git/logs': undefined, '.git/ORIG_HEAD': undefined });
}
