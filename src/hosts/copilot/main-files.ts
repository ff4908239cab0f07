import path from 'node:path';
import type { FileSystem } from '../../system/file-system.ts';
import { peekText } from '../../system/text.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import type { Loaded } from '../loader.ts';
import { lost, type Origin, sameAs } from '../loading/loaded.ts';
import { loadWithoutImports } from '../loading/mentions.ts';
import { remembered } from '../loading/remember.ts';
import { passedOver } from '../loading/text.ts';
import { loadMainFile } from './imports.ts';

export const OWN_FILE = '.github/copilot-instructions.md';
export const SHARED_FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
/** Those of a folder that is neither the root nor the start folder. */
export const NESTED_FILES = [OWN_FILE, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];

const markdownNames = remembered((fs: FileSystem, folder: string): readonly string[] =>
  fs.list(folder).flatMap(({ name }) => (/\.md$/i.test(name) ? [name] : [])),
);

/** File names ignore case, and the usual spelling comes first. */
export function mainFilesOf(fs: FileSystem, folder: string, names: readonly string[]): string[] {
  return names.flatMap((relative) => {
    const { dir, base } = path.parse(path.join(folder, relative));
    const spellings = markdownNames(fs, dir).filter((name) => name.toLowerCase() === base.toLowerCase());
    const name = spellings.includes(base) ? base : spellings[0];
    return name === undefined ? [] : [path.join(dir, name)];
  });
}

const NO_IMPORTS = { why: 'Copilot CLI expands no imports in GEMINI.md.', remedy: 'Import it from AGENTS.md.' };

export function loadMain(fs: FileSystem, origin: Origin, boundary: string): Loaded {
  if (fs.stat(origin.file)?.kind === 'special') return lost(origin, passedOver('Copilot CLI'));
  if (path.basename(origin.file).toLowerCase() === 'gemini.md') return loadWithoutImports(fs, origin, NO_IMPORTS);
  return loadMainFile(fs, origin, boundary);
}

/** Each of `parts` is one main file. The host compares their exact text, with the paths of their imports in it. */
export function withoutCopies(fs: FileSystem, parts: readonly Loaded[]): Loaded[] {
  const firstWith = new Map<string, string>();
  return parts.map((part) => {
    const [top] = part.sources;
    if (!top) return part;
    const key = keysOn(fs)(part);
    const first = firstWith.get(key);
    if (first !== undefined) return lost(top, sameAs(first));
    firstWith.set(key, top.file);
    return part;
  });
}

const keysOn = weakMemo((fs: FileSystem) =>
  weakMemo(({ sources }: Loaded): string => {
    const imported = sources.filter(({ kind }) => kind === 'import').map(({ file }) => file);
    return [peekText(fs, sources[0]?.file ?? ''), ...imported].join('\0');
  }),
);
