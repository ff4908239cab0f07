import fs from 'node:fs';
import path from 'node:path';
import { isFailure } from '../system/file-system.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom, isInside, toPosix } from '../system/paths.ts';
import { commonGitFolderOf } from '../system/repository.ts';
import { peekText } from '../system/text.ts';

/** Chosen files of the user's, each at its own absolute path below one scratch folder. No link leads out of it. */
export interface Mirror {
  root: string;
  /** The path here of a path of the user's. */
  inside: (file: string) => string;
  /** Text with the user's paths in place of the mirror's. */
  outside: (text: string) => string;
  /** Text with the mirror's paths in place of the user's. */
  moved: (text: string) => string;
  /** Copies a file, or makes a folder empty, with the links that lead to it. */
  add: (file: string) => void;
  /** The files copied so far, by their paths here. */
  files: string[];
}

const SETTINGS = /(\.(jsonc?|toml)|[\\/](\.git|gitdir|commondir))$/;
// Enough for git and the hosts to see a repository. Its config could name programs to run, so it stays behind.
const OF_GIT_FOLDER = ['HEAD', 'objects', 'refs', 'commondir', 'gitdir', path.join('info', 'exclude')];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const SPELLINGS = [(text: string) => text, toPosix, inJson];

/** `/home` for `/home/me/project`. */
const topFolderOf = (file: string): string[] => foldersUpFrom(file).slice(-2, -1);

/** `places` are the folders whose absolute paths the user's files may hold, such as the home and the repository. */
export function openMirror(machine: Machine, root: string, places: readonly string[]): Mirror {
  const inside = (file: string) => path.join(root, file.replace(/^([A-Za-z]):/, '$1'));
  const tops = new Map(
    places.flatMap(topFolderOf).flatMap((top) => SPELLINGS.map((spell) => [spell(top), spell(inside(top))] as const)),
  );
  const movedAfter = (lead: string) => {
    const pattern = new RegExp(`${lead}(?:${[...tops.keys()].map(escaped).join('|') || '(?!)'})(?![\\w.-])`, 'g');
    return (text: string) => text.replace(pattern, (top) => tops.get(top) ?? top);
  };
  const [moved, withImportsMoved] = [movedAfter('(?<![\\w./~*}-])'), movedAfter('(?<=@)')];
  const files: string[] = [];

  const copy = (file: string) => {
    const bytes = machine.fs.read(file);
    if (isFailure(bytes)) return;
    const text = bytes.toString();
    const changed = SETTINGS.test(file) ? moved(text) : withImportsMoved(text);
    fs.writeFileSync(inside(file), changed === text ? bytes : changed);
    files.push(inside(file));
  };

  const reflected = new Map<string, string | undefined>();
  /** Returns where `file` really is, or undefined if nothing is there. */
  const reflect = (file: string): string | undefined => {
    const parent = path.dirname(file);
    if (reflected.has(file)) return reflected.get(file);
    // Entered at once, so that a loop of links ends.
    reflected.set(file, undefined);
    const realParent = parent === file ? file : reflect(parent);
    if (realParent !== undefined)
      reflected.set(
        file,
        realParent === parent ? reflectEntry(file) : reflect(path.join(realParent, path.basename(file))),
      );
    return reflected.get(file);
  };
  const reflectEntry = (file: string): string | undefined => {
    const written = machine.fs.linkTarget(file);
    if (written !== undefined) {
      const target = path.resolve(path.dirname(file), written);
      const real = reflect(target);
      fs.symlinkSync(inside(target), inside(file), machine.fs.stat(file)?.kind === 'folder' ? 'junction' : 'file');
      return real;
    }
    const kind = machine.fs.stat(file)?.kind;
    if (kind === 'folder') fs.mkdirSync(inside(file), { recursive: true });
    // Where case is ignored, two spellings reach one file.
    else if (kind === 'file' && !fs.existsSync(inside(file))) copy(file);
    return kind && file;
  };

  return {
    root,
    inside,
    outside: (text) =>
      text.replace(new RegExp(`${escaped(root)}(?:\\\\([A-Za-z])(?=\\\\))?`, 'g'), (_, drive?: string) =>
        drive ? `${drive}:` : '',
      ),
    moved,
    add(file) {
      if (!isInside(root, file)) reflect(file);
    },
    files,
  };
}

/** Makes `folder` look like a repository or a worktree in the mirror, if it is one. */
export function mirrorGitFolder(machine: Machine, mirror: Mirror, folder: string): void {
  const entry = path.join(folder, '.git');
  if (!machine.fs.stat(entry)) return;
  const pointer = peekText(machine.fs, entry)
    ?.match(/^gitdir: *(.+)/)?.[1]
    ?.trim();
  mirror.add(entry);
  for (const gitFolder of [path.resolve(folder, pointer ?? entry), commonGitFolderOf(machine.fs, folder)]) {
    for (const name of OF_GIT_FOLDER) mirror.add(path.join(gitFolder, name));
  }
}
