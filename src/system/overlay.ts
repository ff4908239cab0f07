import path from 'node:path';
import type { FileInfo, FileSystem, FolderEntry } from './file-system.ts';
import { foldersUpFrom } from './paths.ts';

/** The file system as it would be after writing `texts`, by absolute path. Nothing is written. */
export function withTexts(inner: FileSystem, texts: ReadonlyMap<string, string>): FileSystem {
  const realPathOf = (file: string) => inner.realPath(file) ?? file;
  const contents = new Map(Array.from(texts, ([file, text]) => [realPathOf(file), Buffer.from(text)]));
  const added = new Map<string, FileInfo['kind']>();
  for (const file of texts.keys()) {
    for (const step of foldersUpFrom(file)) if (!inner.stat(step)) added.set(step, step === file ? 'file' : 'folder');
  }
  const addedIn = (folder: string): FolderEntry[] =>
    [...added]
      .filter(([file]) => path.dirname(file) === folder)
      .map(([file, kind]) => ({ name: path.basename(file), kind }));
  const addedInfo = (file: string): FileInfo | undefined => {
    const kind = added.get(file);
    return kind && { kind, size: 0, modifiedMs: Date.now(), executable: false, identity: file };
  };
  return {
    stat(file) {
      const info = inner.stat(file) ?? addedInfo(file);
      return info && { ...info, size: contents.get(realPathOf(file))?.length ?? info.size };
    },
    read: (file) => contents.get(realPathOf(file)) ?? inner.read(file),
    list: (folder) => [...inner.list(folder), ...addedIn(folder)],
    realPath: (file) => (added.has(file) ? file : inner.realPath(file)),
    linkTarget: (file) => inner.linkTarget(file),
  };
}
