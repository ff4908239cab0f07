import path from 'node:path';
import type { Project } from '../stack/project.ts';
import { isInside, relativePosix } from '../system/paths.ts';

export interface Rebased {
  lines: string[];
  /** The files that the rule refers to. */
  targets: string[];
}

// Code spans come first, so that what stands inside one is passed over.
const REFERENCE = /`[^`]*`|(?<=^|\s)@((?:\\ |[^\s#])+)|(?<=\]\()([^\s()#:]+)(?=[)#\s])/g;
const FENCE = /^\s*(?:[-*+]\s+)?(?:```|~~~)/;

/** Rewrites relative imports and links, so that from the file `to` they name what they named from `from`. */
export function rebase(
  { machine, root, showPath }: Project,
  lines: readonly string[],
  from: string,
  to: string,
): Rebased {
  const folderOf = (file: string) => path.dirname(machine.fs.realPath(file) ?? file);
  const targets: string[] = [];

  const moved = (written: string): string | undefined => {
    const target = path.resolve(folderOf(from), written);
    if (/^[~/]/.test(written) || !(/^\.\.?\//.test(written) || machine.fs.stat(target))) return undefined;
    targets.push(target);
    if (isInside(root, target) === isInside(root, to)) return relativePosix(folderOf(to), target) || '.';
    return isInside(root, target) ? target : showPath(target);
  };

  const rewrite = (whole: string, imported: string | undefined, linked: string | undefined): string => {
    if (linked !== undefined) return moved(linked.replaceAll('%20', ' '))?.replaceAll(' ', '%20') ?? whole;
    if (imported === undefined) return whole;
    const written = imported.slice(0, imported.search(/(?<![.,:;!?)\]}])[.,:;!?)\]}]*$/));
    const now = written === '' ? undefined : moved(written.replaceAll('\\ ', ' '));
    return now === undefined ? whole : `@${now.replaceAll(' ', '\\ ')}${imported.slice(written.length)}`;
  };

  let isInFence = false;
  const rewritten = lines.map((line) => {
    if (FENCE.test(line)) isInFence = !isInFence;
    return isInFence ? line : line.replace(REFERENCE, rewrite);
  });
  return { lines: rewritten, targets };
}
