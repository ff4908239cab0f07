import path from 'node:path';
import { isFailure } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { uniqueBy } from '../../system/values.ts';
import { listed } from '../../system/words.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import {
  atStart,
  explainRest,
  type Explanation,
  lost,
  nothing,
  onReadBelow,
  type Origin,
  settled,
  stoppedBy,
} from '../loading/loaded.ts';
import { loadWithoutImports } from '../loading/mentions.ts';
import { byCodeUnit } from '../loading/walk.ts';
import { filesDownTo, filesIn, memoryFilesOf, missingWorkspaces, type Search, searchOf } from './context-files.ts';
import { extensionsOf } from './extensions.ts';
import { geminiHomePath, userFolderOf } from './folders.ts';
import { loadContextFile } from './imports.ts';
import { refusalToRead } from './readable.ts';
import { readSettings, type Settings } from './settings.ts';
import { loadSkills, loadSubagents } from './skills.ts';
import { promptFileOf } from './system-prompt.ts';

const NO_IMPORTS = { why: 'Gemini CLI expands no imports in a system prompt.', remedy: 'Import it from GEMINI.md.' };

const untrusted = ({ trust }: Settings): Explanation => ({
  reason: 'untrusted',
  why: 'The folder is not trusted, so Gemini CLI ignores the project’s context files and settings, and will not run headless.',
  remedy: 'Trust the folder with /permissions in Gemini CLI, if you do.',
  cause: trust.place,
});

const identityOf = ({ machine }: Search, { file }: Origin): string => machine.fs.stat(file)?.identity ?? file;

/** Drops the files that are in `sent`, by identity and not by text, and adds the rest to it. */
function unsent(search: Search, origins: readonly Origin[], sent: Set<string>): Origin[] {
  const fresh = uniqueBy(origins, (origin) => identityOf(search, origin)).filter(
    (origin) => !sent.has(identityOf(search, origin)),
  );
  for (const origin of fresh) sent.add(identityOf(search, origin));
  return fresh;
}

const byPath = (a: Origin, b: Origin): number => byCodeUnit(a.file, b.file);

function loadStart(search: Search, promptFile: string | undefined, sent: Set<string>): Loaded {
  const { machine, settings, markers, flat } = search;
  const loadEach = (origins: readonly Origin[]): Loaded[] =>
    unsent(search, origins, sent).map((origin) => loadContextFile(machine.fs, origin, { markers, flat }));
  const extensions = extensionsOf(machine);
  const active = extensions.filter(({ disabledBy }) => !disabledBy);
  const found = search.workspaces.flatMap((workspace) => filesDownTo(search, workspace, workspace));
  const project = uniqueBy(found, (origin) => identityOf(search, origin)).sort(byPath);
  const why = 'Its extension is turned off in this folder.';
  return settled([
    ...(promptFile === undefined
      ? [loadSubagents(machine, settings, active), loadSkills(machine, settings, active)]
      : [
          loadWithoutImports(
            machine.fs,
            atStart(promptFile, isInside(search.root, promptFile) ? 'project' : 'user', 'prompt'),
            NO_IMPORTS,
          ),
        ]),
    ...loadEach(filesIn(search, userFolderOf(machine)).map((file) => atStart(file, 'user'))),
    ...loadEach(memoryFilesOf(search).map((file) => atStart(file, 'memory', 'memory'))),
    ...loadEach(active.flatMap(({ contextFiles }) => contextFiles.map((file) => atStart(file, 'user'))).sort(byPath)),
    ...(settings.trust.level === 'untrusted'
      ? [...project, ...(settings.project ? [settings.project] : [])].map((origin) => lost(origin, untrusted(settings)))
      : loadEach(project)),
    ...missingWorkspaces(search),
    ...extensions.flatMap(({ contextFiles, disabledBy: cause }) =>
      contextFiles
        .filter((file) => cause && machine.fs.stat(file))
        .map((file) => lost({ file, layer: 'user' }, { reason: 'excluded', why, cause })),
    ),
  ]);
}

/** The innermost workspace folder that holds `file`. */
const workspaceOf = ({ workspaces }: Search, file: string): string | undefined =>
  workspaces.filter((workspace) => isInside(workspace, file)).sort((a, b) => b.length - a.length)[0];

/** What a read of `file` adds, outermost first. Imports expand in place here, whatever the import format. */
function loadOnRead(search: Search, file: string, sent: Set<string>): Loaded[] {
  const { machine, settings, markers } = search;
  const workspace = workspaceOf(search, file);
  if (settings.trust.level === 'untrusted' || workspace === undefined) return [];
  if (refusalToRead(machine, settings.files, workspace, file)) return [];
  const origins = unsent(search, filesDownTo(search, workspace, path.dirname(file), onReadBelow), sent);
  return origins.map((origin) => loadContextFile(machine.fs, origin, { markers, flat: false }));
}

// Ignoring a context file does not hide it, so what counts is whether the files beside it can be read.
const neighbourOf = (file: string): string => path.join(path.dirname(file), 'any-file');

function explain(search: Search, file: string): Explanation {
  const { machine, settings, names } = search;
  const name = path.basename(file);
  if (!names.includes(name)) {
    const isMainFile = /^[A-Z]+\.md$/.test(name) && !path.basename(path.dirname(file)).startsWith('.');
    const remedy = isMainFile
      ? `add "${name}" to context.fileName in .gemini/settings.json`
      : 'import it from GEMINI.md';
    const why = `Gemini CLI reads only files named ${listed(names, 'or')}.`;
    return { reason: 'never-read', why, remedy: `If Gemini CLI should follow it, ${remedy}.` };
  }
  if (settings.trust.level === 'untrusted') return untrusted(settings);
  if (path.basename(path.dirname(file)) === '.gemini') {
    const why = 'Gemini CLI does not look in a project’s .gemini folder at the start.';
    return { reason: 'never-read', why, remedy: 'Move it up one folder.' };
  }
  const workspace = workspaceOf(search, file);
  if (workspace === undefined) {
    const why =
      'Gemini CLI reads no file outside the folder that it starts in, and looks upward only as far as the root.';
    return {
      reason: 'outside-start',
      why,
      remedy: 'Start it higher up, or add the folder to context.includeDirectories.',
    };
  }
  return {
    reason: 'excluded',
    why: 'It loads when a file beside it is read, and Gemini CLI refuses to read the files of this folder.',
    cause: refusalToRead(machine, settings.files, workspace, neighbourOf(file))?.cause,
  };
}

const ASSUMES_TRUST =
  'Assumes that you trust this folder when Gemini CLI asks. Until you do, it loads no project file and will not run headless.';

function load(machine: Machine): Loading {
  const { fs } = machine;
  const settings = readSettings(machine);
  if (settings.stopsHost) return stoppedBy(settings.stopsHost);
  const promptFile = promptFileOf(machine, settings);
  const prompt = promptFile && fs.read(promptFile);
  if (promptFile && isFailure(prompt)) {
    const why = `Gemini CLI stops, and so sends nothing: GEMINI_SYSTEM_MD names this file, which ${prompt.why}.`;
    return stoppedBy({
      file: promptFile,
      layer: 'user',
      reason: 'unreadable',
      why,
      remedy: 'Write it, or unset the variable.',
    });
  }
  const search = searchOf(machine, settings);
  const sentAtStart = new Set<string>();
  const start = loadStart(search, promptFile, sentAtStart);
  const readAll = (files: readonly string[]): Loaded => {
    if (files.length === 0) return nothing();
    const sent = new Set(sentAtStart);
    return settled(
      files.flatMap((file) => loadOnRead(search, file, sent)),
      start.sources,
    );
  };
  return {
    start,
    assumes: settings.trust.level === 'undecided' ? ASSUMES_TRUST : undefined,
    // A read of a folder or a missing file fails before it loads anything.
    afterReading: (files) =>
      readAll(files.filter((file) => fs.stat(file)?.kind === 'file').map((file) => fs.realPath(file) ?? file)),
    beyondStart: (candidates) => {
      const named = candidates.filter((file) => search.names.includes(path.basename(file)));
      const later = readAll(named.filter((file) => path.basename(path.dirname(file)) !== '.gemini').map(neighbourOf));
      return settled([
        later,
        explainRest({ fs, root: search.root }, candidates, [start, later], (file) => explain(search, file)),
      ]);
    },
  };
}

export const loader: Loader = {
  load,
  recognises: (relativePath) => /(?:^|\/)GEMINI(?:\.local)?\.md$|^[Gg]emini\.md$/.test(relativePath),
  isSignOfUse: (relativePath) => /(?:^|\/)(?:GEMINI\.md|\.geminiignore|\.gemini\/settings\.json)$/.test(relativePath),
  userFolder: userFolderOf,
  userFile: (machine) => geminiHomePath(machine, '.gemini', 'GEMINI.md'),
  fileNames: ['GEMINI.md'],
};
