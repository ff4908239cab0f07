import path from 'node:path';
import type { Source } from '../model/source.ts';
import type { Project } from '../stack/project.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { groupBy, memoize, uniqueBy } from '../system/values.ts';

/**
 * The files that someone could work on, as absolute paths. Those of one group lie below the same start folders and
 * set off the same triggers, so a read of the first answers for them all.
 */
export function groupFiles(
  { root, files, instructionFiles }: Project,
  folders: readonly string[],
  waiting: readonly (readonly [host: string, Source])[],
  also: readonly string[],
): [string, ...string[]][] {
  const triggers = waiting.flatMap(([host, { trigger }]) => (trigger.when === 'read' ? [{ host, ...trigger }] : []));
  const borders = new Set([...folders, ...triggers.map(({ folder }) => folder)]);
  const scoped = uniqueBy(
    triggers.filter(({ matches }) => matches),
    ({ host, folder, patterns }) => [host, folder, patterns].join('\0'),
  );
  const scopedIn = groupBy(scoped, ({ folder }) => folder);
  const inReach = memoize((folder: string) => {
    const above = foldersUpFrom(folder).filter((candidate) => borders.has(candidate));
    return { nearest: above[0], scopes: above.flatMap((border) => scopedIn.get(border) ?? []) };
  });
  const keyOf = (file: string) => {
    const { nearest, scopes } = inReach(path.dirname(file));
    return `${nearest}\0${scopes.map(({ matches }) => Number(matches?.(file))).join('')}`;
  };
  // Some hosts treat a read of an instruction file as a special case, so none stands in for other files.
  const special = new Set([...instructionFiles, ...also]);
  const ordinary = files.map((file) => path.join(root, file)).filter((file) => !special.has(file));
  return [...also.map((file): [string] => [file]), ...groupBy(ordinary, keyOf).values()];
}
