// From Cursor's documentation alone. It gives no order, so the widest text comes first here.
import path from 'node:path';
import { AT_START, type Source } from '../../model/source.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { homePath, type Machine } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import { explainRest, type Explanation, joined, layerOf, onReadBelow } from '../loading/loaded.ts';
import { loadVerbatim } from '../loading/text.ts';
import { loadRules } from './rules.ts';

function loadFolder(fs: FileSystem, root: string, folder: string): Loaded {
  const layer = layerOf(root, folder);
  const trigger = folder === root ? AT_START : onReadBelow(folder);
  const names = folder === root ? ['.cursorrules', 'AGENTS.md'] : ['AGENTS.md'];
  return joined([
    ...names.map((name) => loadVerbatim(fs, { file: path.join(folder, name), layer, kind: 'instructions', trigger })),
    ...loadRules(fs, { folder, root, layer, trigger }),
  ]);
}

const isAddedBy = (file: string, { trigger }: Source): boolean =>
  trigger.when === 'read' && (trigger.matches?.(file) ?? isInside(trigger.folder, file));

function explain(file: string): Explanation {
  const remedy = 'If Cursor should follow it, move the text into AGENTS.md or .cursor/rules.';
  if (path.basename(file) === '.cursorrules') {
    return { reason: 'never-read', why: 'Cursor reads .cursorrules only in the project’s root.', remedy };
  }
  return {
    reason: 'never-read',
    why: 'Cursor’s documentation does not list this among the files that it reads.',
    remedy,
  };
}

/** The editor opens a whole project, so the start folder makes no difference. */
function load(machine: Machine): Loading {
  const { fs } = machine;
  const root = projectRootOf(machine);
  const top = loadFolder(fs, root, root);
  const start = { sources: top.sources.filter(({ trigger }) => trigger.when === 'start'), omitted: top.omitted };
  const scoped = { sources: top.sources.filter(({ trigger }) => trigger.when === 'read'), omitted: [] };
  const reachedBy = (files: readonly string[]): Loaded => {
    const inside = files.map((file) => path.dirname(file)).filter((folder) => isInside(root, folder));
    const folders = new Set(inside.flatMap((folder) => foldersUpFrom(folder, root).reverse().slice(1)));
    const owners = [...folders].filter((folder) => !relativePosix(root, folder).split('/').includes('.cursor'));
    return joined([scoped, ...owners.map((folder) => loadFolder(fs, root, folder))]);
  };
  return {
    start,
    afterReading: (files) => {
      const { sources, omitted } = reachedBy(files);
      const added = files.flatMap((file) => sources.filter((source) => isAddedBy(file, source)));
      return { sources: [...new Set(added)], omitted };
    },
    beyondStart: (candidates) => {
      const later = reachedBy(candidates);
      return joined([later, explainRest({ fs, root }, candidates, [start, later], explain)]);
    },
  };
}

const OWN_FILES = /(?:^|\/)(?:\.cursorrules|\.cursor\/rules\/.*\.mdc?|\.cursor\/[^/]*\.mdc)$/;

export const loader: Loader = {
  load,
  recognises: (relativePath) => OWN_FILES.test(relativePath) || path.posix.basename(relativePath) === 'AGENTS.md',
  isSignOfUse: (relativePath) => /(?:^|\/)(?:\.cursorrules$|\.cursor\/)/.test(relativePath),
  userFolder: (machine) => homePath(machine, '.cursor'),
  // User rules live in the application's settings.
  userFile: () => undefined,
  fileNames: ['AGENTS.md'],
};
