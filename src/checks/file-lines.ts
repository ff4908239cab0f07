import type { FileSystem } from '../system/file-system.ts';
import { peekText, splitLines } from '../system/text.ts';
import { memoize } from '../system/values.ts';

/** A file's lines as they stand on disk; none if it cannot be read. */
export type FileLines = (file: string) => readonly string[];

export const fileLinesOf = (fs: FileSystem): FileLines =>
  memoize((file) => {
    const text = peekText(fs, file);
    return text === undefined ? [] : splitLines(text);
  });
