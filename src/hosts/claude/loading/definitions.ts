import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import { type Layer, type Source, type SourceLine } from '../../../model/source.ts';
import { isFailure } from '../../../system/file-system.ts';
import { foldersUpFrom, isInside } from '../../../system/paths.ts';
import { groupBy } from '../../../system/values.ts';
import { atStart, type Explanation, layerOf } from '../../loading/loaded.ts';
import { locateLines } from '../../loading/text.ts';
import { byCodeUnit } from '../../loading/walk.ts';
import { settingAt } from '../settings.ts';
import { fieldsOf, lineOfField, type Parts, partsOf } from './front-matter.ts';
import { filesBelow } from './rules.ts';
import { type Session, type Switch } from './session.ts';

/** A skill, command, subagent or output style. */
export interface Definition {
  name: string;
  file: string;
  layer: Layer;
  parts: Parts;
}

export interface Shelf {
  folder: string;
  layer: Layer;
}

type ShelfName = 'skills' | 'commands' | 'agents' | 'output-styles';

/** The folders that hold one kind of definition: managed, user, then the project's from the start folder up. */
export function shelvesOf(session: Session, name: ShelfName): Shelf[] {
  const { machine, managedFolder, userFolder, gitRoot, mainRoot } = session;
  const { fs, cwd, home } = machine;
  const inProject = (folder: string): string => path.join(folder, '.claude', name);
  const top = gitRoot ?? (home !== undefined && isInside(home, cwd) ? home : undefined);
  const owners = foldersUpFrom(cwd, top).filter((folder) => folder !== home && fs.stat(path.join(folder, '.claude')));
  const borrowsFromMain = gitRoot !== undefined && gitRoot !== mainRoot && !fs.stat(inProject(gitRoot));
  const shelves: Shelf[] = [
    { folder: inProject(managedFolder), layer: 'managed' },
    ...(userFolder === undefined ? [] : [{ folder: path.join(userFolder, name), layer: 'user' } as const]),
    ...owners.map((folder) => ({ folder: inProject(folder), layer: layerOf(session.root, folder) })),
    ...(borrowsFromMain ? [{ folder: inProject(mainRoot), layer: 'project' } as const] : []),
  ];
  return shelves.filter(({ folder }) => fs.stat(folder));
}

/** For subagents and styles the nearest project folder beats the user's, and the managed one beats all. */
export const projectBeforeUser = (shelves: readonly Shelf[]): Shelf[] =>
  shelves.toSorted((a, b) => Number(a.layer === 'user') - Number(b.layer === 'user'));

export function definitionAt({ machine }: Session, file: string, layer: Layer, name: string): Definition[] {
  const bytes = machine.fs.read(file);
  return isFailure(bytes) ? [] : [{ name, file, layer, parts: partsOf(bytes) }];
}

/** Each Markdown file of a shelf, named after the file. */
export const definitionsOn = (session: Session, { folder, layer }: Shelf): Definition[] =>
  filesBelow(session.machine.fs, folder).flatMap(({ file }) =>
    file.endsWith('.md') ? definitionAt(session, file, layer, path.basename(file, '.md')) : [],
  );

export function fieldOf({ parts }: Definition, key: string): string | undefined {
  const value = fieldsOf(parts).values[key];
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return (isScalar && String(value).trim()) || undefined;
}

export const fieldLines = ({ parts }: Definition, key: string, text: string): SourceLine[] =>
  locateLines(text, parts.whole, lineOfField(parts, key));

export const sourceOf = ({ file, layer }: Definition, kind: Source['kind'], lines: SourceLine[]): Source => ({
  ...atStart(file, layer, kind),
  importedBy: [],
  lines,
});

// The collator takes 10 ms to load, and plain names sort the same without it.
export const byName = ({ name: a }: Definition, { name: b }: Definition): number =>
  /^[a-z0-9-]*$/.test(a + b) ? byCodeUnit(a, b) : a.localeCompare(b, 'en');

/** The first definition of each name wins. */
export function firstOfEachName(definitions: readonly Definition[]): { winners: Definition[]; omitted: Omission[] } {
  const groups = [...groupBy(definitions, ({ name }) => name).values()];
  return {
    winners: groups.map(([winner]) => winner),
    omitted: groups.flatMap(([winner, ...others]) =>
      others.map(({ file, layer, name }) => ({
        file,
        layer,
        reason: 'shadowed',
        why: `Claude Code takes another definition named "${name}" in its place.`,
        remedy: 'Rename one of them.',
        cause: { file: winner.file, line: 1 },
      })),
    ),
  };
}

/** Set if managed settings admit only managed definitions of this kind, beside those of plugins. */
export function lockOn({ settings }: Session, kind: 'skills' | 'agents'): Switch | undefined {
  const managed = settings.filter(({ layer }) => layer === 'managed');
  const setting = settingAt(managed, 'strictPluginOnlyCustomization');
  if (!setting || !(setting.value === true || (Array.isArray(setting.value) && setting.value.includes(kind))))
    return undefined;
  const why =
    'strictPluginOnlyCustomization is set, so Claude Code takes these only from plugins and the managed folder.';
  return { why, remedy: 'Ship it in a plugin.', cause: setting.place() };
}

/** Keeps the definitions for which `refusalOf` has no objection, and notes the others in `omitted`. */
export function admitted(
  definitions: readonly Definition[],
  omitted: Omission[],
  refusalOf: (definition: Definition) => Explanation | undefined,
): Definition[] {
  return definitions.filter((definition) => {
    const refusal = refusalOf(definition);
    if (refusal) omitted.push({ file: definition.file, layer: definition.layer, ...refusal });
    return !refusal;
  });
}
