import fs from 'node:fs';
import { writeAtomically } from './atomic-write.ts';
import { RuleholdError } from './errors.ts';
import { disk, type FileSystem, isFailure } from './file-system.ts';
import { decodeText, encodeText, encodingOf } from './text.ts';

export { writeAtomically };

/** A planned change to one text file. Undefined stands for "no such file". */
export interface FileEdit {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

function readEditable(files: FileSystem, file: string): Buffer | undefined {
  const bytes = files.read(file);
  if (isFailure(bytes)) {
    if (bytes.problem === 'missing') return undefined;
    throw new RuleholdError(`It ${bytes.why}, so it cannot be edited.`, { file, remedy: 'Put a text file there.' });
  }
  if (encodeText(decodeText(bytes), encodingOf(bytes)).equals(bytes)) return bytes;
  throw new RuleholdError('It is not valid UTF-8, and an edit would damage it.', { file, remedy: 'Save it as UTF-8.' });
}

/** `change` gets the text without its BOM, with its own line ends; `applyEdits` restores the encoding. */
export function planEdit(
  files: FileSystem,
  file: string,
  change: (before: string | undefined) => string | undefined,
): FileEdit {
  const bytes = readEditable(files, file);
  const before = bytes && decodeText(bytes);
  return { file, before, after: change(before) };
}

export const changesSomething = ({ before, after }: FileEdit): boolean => before !== after;

/** Applies the edits in order, each atomically. Refuses them all if any file changed since it was planned. */
export function applyEdits(edits: readonly FileEdit[]): void {
  const writes = edits.filter(changesSomething).map(({ file, before, after }) => {
    const bytes = readEditable(disk, file);
    if ((bytes && decodeText(bytes)) !== before) {
      throw new RuleholdError('It changed in the meantime, so nothing was written.', {
        file,
        remedy: 'Run the command again.',
      });
    }
    return { file, content: after === undefined ? undefined : encodeText(after, bytes ? encodingOf(bytes) : 'utf8') };
  });
  for (const { file, content } of writes) {
    if (content) writeAtomically(file, content);
    else fs.rmSync(file);
  }
}
