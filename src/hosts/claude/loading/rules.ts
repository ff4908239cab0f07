import path from 'node:path';
import type { Layer } from '../../../model/source.ts';
import type { FileSystem } from '../../../system/file-system.ts';
import { remembered } from '../../loading/remember.ts';
import { isLoadableType, isProse } from './file-types.ts';
import { boundaryRefusal, exclusionRefusal, gather, type Item, omit, type Pass, type Refusal } from './gather.ts';
import { scopeOf, scopeSurprisesOf, triggerOf } from './scope.ts';

export interface Found {
  file: string;
  real: string;
}

/** Every file below `top`, depth first in the file system's order. A linked folder is entered once. */
export const filesBelow = remembered((fs: FileSystem, top: string): Found[] => {
  const entered = new Set<string>();
  const walk = (folder: string): Found[] => {
    const realFolder = fs.stat(folder) && fs.realPath(folder);
    if (realFolder === undefined || entered.has(realFolder)) return [];
    entered.add(realFolder);
    return fs.list(folder).flatMap(({ name, kind }) => {
      const file = path.join(folder, name);
      if (kind === 'folder' || (kind === 'link' && fs.stat(file)?.kind === 'folder')) return walk(file);
      return [{ file, real: (kind === 'link' && fs.realPath(file)) || path.join(realFolder, name) }];
    });
  };
  return walk(top);
});

const NOT_MD: Refusal = {
  reason: 'never-read',
  why: 'Claude Code takes only files that end in .md for rules.',
  remedy: 'Rename it to end in .md.',
};

function ruleRefusal(pass: Pass, layer: Layer, { file, real }: Found): Refusal | undefined {
  if (!file.endsWith('.md')) return NOT_MD;
  if (real === file) return exclusionRefusal(pass.session, layer, file);
  if (!isLoadableType(real)) {
    const why = `It links to a ${path.extname(real)} file, a type that Claude Code does not load.`;
    return { reason: 'never-read', why, remedy: 'Rename the target to end in .md.' };
  }
  const { managedFolder, machine } = pass.session;
  // The managed folder may itself lie behind a link, as /etc does on some systems.
  const isLinked =
    layer !== 'managed' || real !== file.replace(managedFolder, () => machine.fs.realPath(managedFolder) ?? '');
  return (
    exclusionRefusal(pass.session, layer, file) ?? (isLinked ? boundaryRefusal(pass, layer, real, 'link') : undefined)
  );
}

/** A rules folder. Its patterns start at `base`. */
export interface RulesFolder {
  folder: string;
  layer: Layer;
  base: string;
}

/** Each file that a rules folder leads to is scoped by its own front matter, never by its importer's. */
export function gatherRules(pass: Pass, { folder, layer, base }: RulesFolder): { plain: Item[]; scoped: Item[] } {
  const { fs, cwd } = pass.session.machine;
  const plain: Item[] = [];
  const scoped: Item[] = [];
  for (const found of filesBelow(fs, folder)) {
    if (!isProse(found.file)) continue;
    const entry = { file: found.file, key: found.real, layer, kind: 'rules' } as const;
    const refusal = ruleRefusal(pass, layer, found);
    for (const item of refusal ? omit(pass, entry, refusal) : gather(pass, entry)) {
      const { source, document } = item;
      const scope = scopeOf(document.parts);
      const surprises = scope || source.kind !== 'rules' ? [] : scopeSurprisesOf(document.parts);
      if (scope) scoped.push({ ...item, source: { ...source, trigger: triggerOf(scope, base, cwd) } });
      else plain.push(surprises.length > 0 ? { ...item, source: { ...source, surprises } } : item);
    }
  }
  return { plain, scoped };
}
