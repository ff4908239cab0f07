import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { groupBy, stringAt } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { type Fields, fieldsOf } from './fields.ts';
import { atStart, joined, lost, nothing, type Origin, sameAs } from './loaded.ts';
import { remembered } from './remember.ts';
import { type HostText, locateLines, readAsHost } from './text.ts';
import { byCodeUnit, filesBelow } from './walk.ts';

/** A skill or subagent: a file that the model is told about, and gets only on request. */
export interface Listed {
  origin: Origin;
  /** From the front matter, else from the skill's folder or the file's name. */
  name: string;
  content: HostText;
  fields: Fields;
}

export const byName = (a: Listed, b: Listed): number => byCodeUnit(a.name.toLowerCase(), b.name.toLowerCase());

/** A list of one, or of none if the file cannot be read. */
function readListed(fs: FileSystem, file: string, layer: Layer, fallbackName: string): Listed[] {
  const content = readAsHost(fs, file);
  if (isFailure(content)) return [];
  const fields = fieldsOf(content, file);
  const name = stringAt(fields.values, 'name') ?? fallbackName;
  return [{ origin: atStart(file, layer, 'description'), name, content, fields }];
}

export const skillsIn = remembered(
  (fs: FileSystem, folder: string, layer: Layer, depth: number = 6): readonly Listed[] =>
    filesBelow(fs, folder, { depth, linkedFolders: true })
      .filter((file) => path.basename(file) === 'SKILL.md')
      .flatMap((file) => readListed(fs, file, layer, path.basename(path.dirname(file)))),
);

/** Subagents or commands: one Markdown file each. */
export const definitionsIn = remembered((fs: FileSystem, folder: string, layer: Layer): readonly Listed[] =>
  filesBelow(fs, folder, { depth: 0 })
    .filter((file) => file.endsWith('.md'))
    .flatMap((file) => readListed(fs, file, layer, path.basename(file).replace(/(?:\.agent)?\.md$/, ''))),
);

/** One field of the front matter, which is all that is sent of the file for now. */
export function sentField({ origin, content, fields }: Omit<Listed, 'name'>, key = 'description'): Loaded {
  const text = stringAt(fields.values, key)?.trim();
  if (!text) return nothing();
  const lines = locateLines(text, content.lines, fields.lineOf(key));
  return { sources: [{ ...origin, kind: 'description', importedBy: [], lines }], omitted: [] };
}

/** Undefined if the front matter has each of `keys`. */
export function lacking(hostName: string, { origin, fields }: Listed, ...keys: string[]): Loaded | undefined {
  const key = keys.find((candidate) => !stringAt(fields.values, candidate)?.trim());
  if (key === undefined) return undefined;
  const why = `${hostName} skips it, because it has no "${key}" in front matter.`;
  return lost(origin, { reason: 'excluded', why, remedy: `Add "${key}:" between two --- lines at the top.` });
}

/** Lists one entry for each name, at the place of the first. */
export function oneOfEachName(
  entries: readonly Listed[],
  keep: 'first' | 'last',
  describe: (entry: Listed) => Loaded,
): Loaded {
  const described = entries.map((entry) => ({ entry, loaded: describe(entry) }));
  const skipped = described.filter(({ loaded }) => loaded.sources.length === 0);
  const usable = described.filter(({ loaded }) => loaded.sources.length > 0);
  const parts = Array.from(groupBy(usable, ({ entry }) => entry.name).values()).flatMap((group) => {
    const winner = (keep === 'last' && group.at(-1)) || group[0];
    const { origin, name, content } = winner.entry;
    const why = `Another one is also named "${name}", and takes its place.`;
    const shadowed = {
      reason: 'shadowed',
      why,
      remedy: 'Rename one of them.',
      cause: { file: origin.file, line: 1 },
    } as const;
    const losers = group.filter(({ entry }) => entry.origin.file !== origin.file);
    return [
      winner.loaded,
      ...losers.map(({ entry }) =>
        lost(entry.origin, entry.content.text === content.text ? sameAs(origin.file) : shadowed),
      ),
    ];
  });
  return joined([...parts, ...skipped.map(({ loaded }) => loaded)]);
}
