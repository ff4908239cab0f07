import path from 'node:path';
import { LONGEST_PATTERN } from '../hosts/loading/patterns.ts';
import type { Source, Trigger } from '../model/source.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { groupBy, uniqueBy } from '../system/values.ts';
import type { Project } from './project.ts';

type ReadTrigger = Extract<Trigger, { when: 'read' }>;

interface Scope {
  id: number;
  matches: (file: string) => boolean;
  /** In lower case. A path can match only if it holds one of these. */
  needles: string[];
}

/** A pattern's longest run of plain characters, whatever the host's dialect. Empty where none is sure. */
function needleOf(pattern: string): string {
  if (pattern.length > LONGEST_PATTERN || /[!\\(|]/.test(pattern)) return '';
  const runs =
    pattern
      .toLowerCase()
      .replace(/\{.*\}|\[.*\]/g, '*')
      .match(/[\w-][\w./-]*[\w-]/g) ?? [];
  return /[{,]/.test(pattern.replace(/\{.*\}/, ''))
    ? ''
    : runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '');
}

function scopesOf(triggers: readonly ReadTrigger[]): (Scope & { folder: string })[] {
  return uniqueBy(triggers, ({ folder, patterns }) => [folder, patterns].join('\0')).flatMap(
    ({ folder, matches, patterns = [] }, id) =>
      matches ? [{ id, folder, matches, needles: patterns.map(needleOf) }] : [],
  );
}

/** One file for each different set of sources that a read can add, so that 20,000 files need not all be read. */
export function filesWorthReading({ root, files }: Project, waiting: readonly Source[]): string[] {
  const triggers = waiting.flatMap(({ trigger }) => (trigger.when === 'read' ? [trigger] : []));
  if (triggers.length === 0) return [];
  const wholeFolders = new Set(triggers.filter(({ matches }) => !matches).map(({ folder }) => folder));
  const scopesIn = groupBy(scopesOf(triggers), ({ folder }) => folder);

  const chosen = new Map<string, string>();
  for (const [, siblings] of groupBy(files, (file) => file.slice(0, file.lastIndexOf('/') + 1))) {
    // Reading an instruction file itself is a special case in some hosts, so another file stands in where one exists.
    const ordinary = siblings.find((file) => !file.endsWith('.md')) ?? siblings[0];
    const above = foldersUpFrom(path.dirname(path.join(root, ordinary)));
    const nearest = above.find((folder) => wholeFolders.has(folder));
    const scopes = above.flatMap((folder) => scopesIn.get(folder) ?? []);
    for (const name of scopes.length === 0 ? [ordinary] : siblings) {
      const file = path.join(root, name);
      const lowered = `${root}/${name}`.toLowerCase();
      const matched = scopes.filter(
        ({ needles, matches }) => needles.some((needle) => lowered.includes(needle)) && matches(file),
      );
      const key = `${nearest}\0${matched.map(({ id }) => id).join()}`;
      if ((nearest !== undefined || matched.length > 0) && (chosen.get(key)?.endsWith('.md') ?? true))
        chosen.set(key, file);
    }
  }
  return [...chosen.values()];
}
