import path from 'node:path';
import type { FileSystem, FolderEntry } from '../../system/file-system.ts';
import { remembered } from './remember.ts';

interface Walk {
  /** How many levels of folders to enter. */
  depth?: number;
  hidden?: boolean;
  linkedFolders?: boolean;
}

const DEEPEST = 32;

export const byCodeUnit = (a: string, b: string): number => Number(a > b) - Number(a < b);

const byName = (a: FolderEntry, b: FolderEntry): number => byCodeUnit(a.name, b.name);

/** Everything but folders below `top`, sorted folder by folder, capitals first. */
export const filesBelow = remembered((fs: FileSystem, top: string, options: Walk): readonly string[] => {
  const entered = new Set<string | undefined>();
  const walk = (folder: string, depth: number): string[] => {
    const identity = fs.stat(folder)?.identity;
    if (depth < 0 || entered.has(identity)) return [];
    entered.add(identity);
    const entries = fs.list(folder).filter(({ name }) => options.hidden || !name.startsWith('.'));
    return entries.toSorted(byName).flatMap(({ name, kind }) => {
      const entry = path.join(folder, name);
      if (kind === 'folder') return walk(entry, depth - 1);
      if (kind !== 'link' || fs.stat(entry)?.kind !== 'folder') return [entry];
      return options.linkedFolders ? walk(entry, depth - 1) : [];
    });
  };
  return walk(top, options.depth ?? DEEPEST);
});
