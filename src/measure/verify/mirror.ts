import fs from 'node:fs';
import path from 'node:path';
import { driverOf, withEmptyHome } from '../../hosts/headless/run.ts';
import type { Host } from '../../hosts/host.ts';
import type { Stack } from '../../model/stack.ts';
import type { Project } from '../../stack/project.ts';
import { RuleholdError } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import type { Env, Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { withCommas } from '../../system/words.ts';
import { type Mirror, mirrorGitFolder, openMirror } from '../../workspace/mirror.ts';
import { writeFiles } from '../../workspace/scratch.ts';

export interface MirroredMachine {
  mirror: Mirror;
  machine: Machine;
  reading: string[];
}

const PROSE = /\.(md|mdc|markdown)$/i;
const IN_OWN_FOLDER = /\.(md|mdc|markdown|txt|jsonc?|toml|ya?ml)$/i;
const LOGIN = /(credential|creds|auth|token|secret|accounts)[^\\/]*\.json$/i;
const NEVER_WALKED = /^(\.git|node_modules|hooks|worktrees)$/;
const MOST_PROSE = 5000;
const MOST_WALKED = 50_000;

/** The text and settings below one of the host's own folders. Scripts and logins stay behind. */
function filesBelow({ fs: files }: Machine, top: string, skipped: RegExp): string[] {
  const [found, folders, seen] = [[] as string[], [top], new Set<string>()];
  for (const folder of folders) {
    const identity = files.stat(folder)?.identity;
    if (identity === undefined || seen.has(identity)) continue;
    seen.add(identity);
    for (const { name } of files.list(folder)) {
      const file = path.join(folder, name);
      if (files.stat(file)?.kind !== 'folder') found.push(file);
      else if (!NEVER_WALKED.test(name) && !(folder === top && skipped.test(name))) folders.push(file);
    }
    if (found.length + folders.length <= MOST_WALKED) continue;
    throw new RuleholdError(`It holds over ${withCommas(MOST_WALKED)} files, which is more than verify copies.`, {
      file: top,
      remedy: 'Move what the agent does not need out of it.',
    });
  }
  return found.filter((file) => IN_OWN_FOLDER.test(file) && !LOGIN.test(file));
}

/** The variables that name the host's own files and folders. */
function ownVariables(host: Host, env: Env): [string, string][] {
  const { homeVariables } = driverOf(host);
  const isOwn = (name: string) => homeVariables.test(name) || name === 'XDG_CONFIG_HOME';
  return Object.entries(env).flatMap(([name, value]) => (value && isOwn(name) ? [[name, value]] : []));
}

/** Far more than the prediction names: a file that is left behind could never show the prediction to be wrong. */
function filesToMirror(project: Project, host: Host, stack: Stack, folders: readonly string[]): string[] {
  const { machine, root } = project;
  const { names, skipped } = driverOf(host).surroundings;
  const own = [
    ...folders.flatMap((folder) => names.map((name) => path.join(folder, name))),
    host.loader.userFolder(machine) ?? [],
  ].flat();
  const beside = folders.flatMap((folder) =>
    machine.fs
      .list(folder)
      .flatMap(({ name }) => (PROSE.test(name) || /^\.\w*ignore$/.test(name) ? path.join(folder, name) : [])),
  );
  const prose = project.files.filter((file) => PROSE.test(file)).slice(0, MOST_PROSE);
  const sources = [...stack.sent, ...stack.waiting];
  return [
    ...own.flatMap((entry) => [entry, ...filesBelow(machine, entry, skipped)]),
    ...beside,
    ...prose.map((file) => path.join(root, file)),
    ...project.instructionFiles,
    ...sources.flatMap(({ file, importedBy }) => [file, ...importedBy.map((place) => place.file)]),
    ...stack.omitted.flatMap(({ file, cause }) => [file, cause?.file ?? file]),
  ].filter((file) => path.isAbsolute(file));
}

/** Settings can make any name the mark of a project's root, such as `.hg`. */
function namedInSettings({ fs: files }: Machine, mirror: Mirror, folders: readonly string[]): string[] {
  const settings = mirror.files
    .filter((file) => /\.(jsonc?|toml)$/.test(file))
    .map((file) => peekText(disk, file) ?? '');
  const quoted = new Set(settings.flatMap((text) => text.split(/["']/)));
  return folders.flatMap((folder) =>
    files
      .list(folder)
      .flatMap(({ name }) =>
        quoted.has(name) && !LOGIN.test(name) && !name.startsWith('.env') ? path.join(folder, name) : [],
      ),
  );
}

/** Copies all that could matter to `host` into `scratch`, and returns the machine that starts it there. */
export function mirrorFor(project: Project, host: Host, stack: Stack, scratch: string): MirroredMachine {
  const { machine } = project;
  const variables = ownVariables(host, machine.env);
  const named = variables.flatMap(([, value]) => value.split(',')).filter((value) => path.isAbsolute(value));
  const homes = [machine.home ?? [], named].flat();
  const starts = [machine.cwd, ...stack.reading.map((file) => path.dirname(file))];
  const folders = [...new Set([...starts.flatMap((folder) => foldersUpFrom(folder)), ...homes])];

  const mirror = openMirror(machine, path.join(scratch, 'mirror'), [machine.cwd, ...homes]);
  for (const file of [...folders, ...filesToMirror(project, host, stack, folders)]) mirror.add(file);
  for (const file of namedInSettings(machine, mirror, folders)) mirror.add(file);
  for (const folder of folders) mirrorGitFolder(machine, mirror, folder);

  // What a read returns is of no interest, and a real file could be binary, huge, or repeat a rule.
  const reading = stack.reading.map(mirror.inside);
  writeFiles(
    mirror.root,
    Object.fromEntries(reading.filter((file) => !fs.existsSync(file)).map((file) => [file, '.\n'])),
  );

  const live = { ...machine, fs: disk, cwd: mirror.inside(machine.cwd) };
  const moved = withEmptyHome(host, live, machine.home ? mirror.inside(machine.home) : path.join(scratch, 'home'));
  const movedValue = (value: string) =>
    path.isAbsolute(value) ? value.split(',').map(mirror.inside).join(',') : mirror.moved(value);
  const env = { ...moved.env, ...Object.fromEntries(variables.map(([name, value]) => [name, movedValue(value)])) };
  driverOf(host).surroundings.settleIn?.({ ...moved, env }, mirror.root);
  return { mirror, machine: { ...moved, env }, reading };
}
