import path from 'node:path';
import type { FileSystem } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';
import { stringsOf, uniqueBy } from '../../system/values.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import {
  atStart,
  explainRest,
  type Explanation,
  layerOf,
  lost,
  onReadBelow,
  sameAs,
  settled,
} from '../loading/loaded.ts';
import { worktreeOf } from '../loading/worktree.ts';
import { userFolderOf } from './folders.ts';
import { loadMain, mainFilesOf, NESTED_FILES, OWN_FILE, SHARED_FILES, withoutCopies } from './main-files.ts';
import { instructionsBelow, INSTRUCTIONS_SUFFIX, type Modular, modularFilesOf } from './modular.ts';
import { loadDescriptions } from './skills.ts';

interface Session {
  fs: FileSystem;
  root: string;
  /** The folders whose files have been looked for. */
  visited: Set<string>;
  /** The real paths of the main files that reads have added. Those of the start do not count. */
  added: Set<string>;
  /** The scoped files that are known and not yet sent, in the order of the host's table. */
  waiting: Modular[];
}

function mainFilesAtStart(machine: Machine, root: string): Loaded[] {
  const { fs, cwd } = machine;
  const userFolder = userFolderOf(machine);
  const loadFrom = (folders: readonly string[], names: readonly string[]): Loaded[] =>
    folders.flatMap((folder) =>
      mainFilesOf(fs, folder, names).map((file) => loadMain(fs, atStart(file, layerOf(root, folder)), root)),
    );
  const ends = [...new Set([root, cwd])];
  return withoutCopies(fs, [
    ...stringsOf(userFolder).flatMap((folder) =>
      mainFilesOf(fs, folder, ['copilot-instructions.md']).map((file) => loadMain(fs, atStart(file, 'user'), folder)),
    ),
    ...loadFrom(ends, [OWN_FILE]),
    ...loadFrom(ends, SHARED_FILES),
    ...loadFrom(foldersUpFrom(cwd, root).slice(1, -1), NESTED_FILES),
  ]);
}

function modularFilesAtStart(machine: Machine, root: string): Modular[] {
  const { fs, cwd, env } = machine;
  const userFolder = userFolderOf(machine);
  const personal = { root, layer: 'user' } as const;
  const extraFolders = (env['COPILOT_CUSTOM_INSTRUCTIONS_DIRS'] ?? '')
    .split(',')
    .flatMap((written) => (written.trim() === '' ? [] : [path.resolve(cwd, written.trim())]));
  const found = [
    ...(userFolder ? instructionsBelow(fs, path.join(userFolder, 'instructions'), personal) : []),
    ...[root, cwd].flatMap((folder) => modularFilesOf(fs, folder, { root, layer: layerOf(root, folder) })),
    ...extraFolders.flatMap((folder) => modularFilesOf(fs, folder, personal)),
    ...extraFolders.flatMap((folder) => instructionsBelow(fs, folder, personal)),
  ];
  return uniqueBy(found, ({ file }) => fs.realPath(file) ?? file);
}

const LEAVES_ROOT: Explanation = {
  reason: 'excluded',
  why: 'It is a link that leaves the repository, which Copilot CLI follows at the start but not on a read.',
  remedy: 'Put a copy in its place.',
};

/** What the host finds when a read first reaches `folder`. Scoped files that `isDue` turns down are left waiting. */
function visit(session: Session, folder: string, isDue: (modular: Modular) => boolean): Loaded[] {
  const { fs, root, visited, added, waiting } = session;
  if (visited.has(folder)) return [];
  visited.add(folder);
  const leavesRoot = (file: string): boolean => !isInside(root, fs.realPath(file) ?? file);
  const parts = mainFilesOf(fs, folder, NESTED_FILES).map((file) => {
    const origin = { ...atStart(file, 'nested'), trigger: onReadBelow(folder) };
    if (leavesRoot(file)) return lost(origin, LEAVES_ROOT);
    const real = fs.realPath(file) ?? file;
    if (added.has(real)) return lost(origin, sameAs(real));
    added.add(real);
    return loadMain(fs, origin, root);
  });
  for (const modular of modularFilesOf(fs, folder, { root, layer: 'nested', readBelow: folder })) {
    if (leavesRoot(modular.file)) parts.push(lost({ file: modular.file, layer: 'nested' }, LEAVES_ROOT));
    else if (isDue(modular)) parts.push(modular.loaded);
    else waiting.push(modular);
  }
  return parts;
}

function read(session: Session, file: string): Loaded[] {
  if (!isInside(session.root, path.dirname(file))) return [];
  const isDue = ({ scope }: Modular): boolean => scope?.matches(file) ?? true;
  const due = session.waiting.filter(isDue);
  session.waiting = session.waiting.filter((modular) => !due.includes(modular));
  const folders = foldersUpFrom(path.dirname(file), session.root);
  return [...due.map(({ loaded }) => loaded), ...folders.flatMap((folder) => visit(session, folder, isDue))];
}

const IN_OWN_FOLDER = /(?:^|\/)\.(?:github|claude)\/.*$/;

/** The folder whose instructions `file` would be. */
const ownerOf = (root: string, file: string): string => {
  const relative = relativePosix(root, file);
  return IN_OWN_FOLDER.test(relative) ? path.resolve(root, relative.replace(IN_OWN_FOLDER, '')) : path.dirname(file);
};

function explain({ fs, cwd }: Machine, root: string, file: string): Explanation {
  const owner = ownerOf(root, file);
  const relative = relativePosix(owner, file);
  const modular = modularFilesOf(fs, owner, { root, layer: 'nested' });
  if (modular.some((candidate) => candidate.file === file) && isInside(owner, cwd)) {
    const why =
      'Copilot CLI skips the instruction and rule folders that lie between the root and the folder that it starts in.';
    return { reason: 'outside-start', why, remedy: 'Start it in the root, or in that folder.' };
  }
  const neverRead = (why: string, remedy: string): Explanation => ({ reason: 'never-read', why, remedy });
  if (relative === '.claude/CLAUDE.md') {
    return neverRead(
      'Copilot CLI skips .claude/CLAUDE.md in the root and in the folder that it starts in.',
      'Move it up one folder.',
    );
  }
  if (relative.startsWith('.github/instructions/') && !INSTRUCTIONS_SUFFIX.test(file)) {
    return neverRead('In this folder Copilot CLI reads only names that end in .instructions.md.', 'Rename it so.');
  }
  if (INSTRUCTIONS_SUFFIX.test(file)) {
    return neverRead(
      'Copilot CLI looks for such files only in .github/instructions, and not in hidden folders there.',
      'Move it there.',
    );
  }
  return neverRead(
    'Copilot CLI does not look for this name in this folder.',
    `If Copilot CLI should follow it, move the text into ${OWN_FILE}.`,
  );
}

function load(machine: Machine): Loading {
  const { fs, cwd } = machine;
  const root = worktreeOf(machine) ?? cwd;
  const modular = modularFilesAtStart(machine, root);
  const scoped = modular.filter(({ scope }) => scope);
  const start = settled([
    loadDescriptions(machine, root),
    ...mainFilesAtStart(machine, root),
    ...modular.flatMap(({ scope, loaded }) => (scope ? [] : [loaded])),
    ...modular.flatMap(({ scope }) => scope?.description ?? []),
  ]);
  const newSession = (): Session => ({
    fs,
    root,
    visited: new Set(foldersUpFrom(cwd, root)),
    added: new Set(),
    waiting: scoped.slice(),
  });
  return {
    start,
    afterReading: (files) => {
      const session = newSession();
      // A read of a missing file fails before it loads anything.
      const existing = files.flatMap((file) => fs.realPath(file) ?? []);
      return settled(
        existing.flatMap((file) => read(session, file)),
        start.sources,
      );
    },
    beyondStart: (candidates) => {
      const session = newSession();
      const owners = candidates.map((file) => ownerOf(root, file)).filter((owner) => isInside(root, owner));
      const nested = owners.flatMap((owner) => visit({ ...session, added: new Set() }, owner, () => true));
      const later = settled([...scoped.map(({ loaded }) => loaded), ...nested], start.sources);
      return settled([
        later,
        explainRest({ fs, root }, candidates, [start, later], (file) => explain(machine, root, file)),
      ]);
    },
  };
}

const OWN_NAMES = /(?:^|\/)copilot-instructions\.md$|\.instructions\.md$|(?:^|\/)\.github\/instructions\/.*\.md$/i;
const BORROWED_NAMES = /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI)\.md$|(?:^|\/)\.claude\/rules\/.*\.md$/i;

export const loader: Loader = {
  load,
  recognises: (relativePath) => OWN_NAMES.test(relativePath) || BORROWED_NAMES.test(relativePath),
  isSignOfUse: (relativePath) =>
    /(?:^|\/)\.github\/(?:copilot-instructions\.md$|instructions\/|copilot\/|hooks\/.*\.json$)/i.test(relativePath),
  userFolder: userFolderOf,
  userFile: (machine) => {
    const folder = userFolderOf(machine);
    return folder && path.join(folder, 'copilot-instructions.md');
  },
  fileNames: [OWN_FILE, ...SHARED_FILES],
};
