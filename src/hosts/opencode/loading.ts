import path from 'node:path';
import type { FileSystem } from '../../system/file-system.ts';
import { homePath, type Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringsOf, uniqueBy } from '../../system/values.ts';
import { listed } from '../../system/words.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import {
  atStart,
  explainRest,
  type Explanation,
  layerOf,
  lost,
  onReadBelow,
  type Origin,
  sameAs,
  settled,
  stoppedBy,
  twinFinder,
} from '../loading/loaded.ts';
import { loadWithoutImports } from '../loading/mentions.ts';
import { loadAgents, loadSkills } from './agents.ts';
import { type Config, customFolderOf, isSwitchedOn, readConfig } from './config.ts';
import { resolveEntries } from './entries.ts';
import { userFolderOf } from './folders.ts';

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'] as const;
const CLAUDE_SWITCHES = ['OPENCODE_DISABLE_CLAUDE_CODE', 'OPENCODE_DISABLE_CLAUDE_CODE_PROMPT'];
const PROJECT_SWITCH = 'OPENCODE_DISABLE_PROJECT_CONFIG';

const NO_IMPORTS = {
  why: 'OpenCode has no imports: it sends the line as written, and not the file.',
  remedy: 'List the file under "instructions" in opencode.json.',
};

const claudeSwitchOf = (machine: Machine): string | undefined =>
  CLAUDE_SWITCHES.find((name) => isSwitchedOn(machine, name));

const namesOf = (machine: Machine): string[] =>
  NAMES.filter((name) => name !== 'CLAUDE.md' || !claudeSwitchOf(machine));

function userFileOf(machine: Machine): string | undefined {
  const folder = customFolderOf(machine) ?? userFolderOf(machine);
  return folder && path.join(folder, 'AGENTS.md');
}

/** Files of which the host takes those with the first name, and the explanation for the others. */
interface Choice {
  taken: Origin[];
  passedOver: Loaded[];
}

/** Whatever exists wins, be it empty or a folder. */
function choose(fs: FileSystem, byName: readonly Origin[][], among: string): Choice {
  const [taken = [], ...others] = byName
    .map((origins) => origins.filter(({ file }) => fs.stat(file)))
    .filter((origins) => origins.length > 0);
  const winner = taken[0]?.file ?? '';
  const shadowed: Explanation = {
    reason: 'shadowed',
    why: `OpenCode takes one name ${among}, and ${path.basename(winner)} comes first, even if it is empty.`,
    remedy: 'List this file under "instructions" in opencode.json.',
    cause: { file: winner, line: 1 },
  };
  const explained = others.flat().map((origin) => {
    const twin = twinFinder(
      fs,
      taken.map(({ file }) => file),
    )(origin.file);
    return lost(origin, twin ? sameAs(twin) : shadowed);
  });
  const broken = byName.flat().filter(({ file }) => !fs.stat(file) && fs.linkTarget(file) !== undefined);
  return { taken, passedOver: [...explained, ...broken.map((origin) => loadWithoutImports(fs, origin, NO_IMPORTS))] };
}

function chooseAtStart(machine: Machine, { chain }: Config): Choice[] {
  const claudeFile = claudeSwitchOf(machine) ? undefined : homePath(machine, '.claude', 'CLAUDE.md');
  const userFiles = stringsOf([userFileOf(machine), claudeFile]).map((file) => [atStart(file, 'user')]);
  const folders = isSwitchedOn(machine, PROJECT_SWITCH) ? [] : chain;
  const projectFiles = namesOf(machine).map((name) =>
    folders.map(({ folder, layer }) => atStart(path.join(folder, name), layer)),
  );
  return [
    choose(machine.fs, userFiles, 'for personal instructions'),
    choose(machine.fs, projectFiles, 'for all folders from the start folder up to the root'),
  ];
}

/** The host compares paths as strings, so from `app` a read in `app-old` counts too. */
const isBelow = (cwd: string, folder: string): boolean => folder !== cwd && folder.startsWith(cwd);

/** One file from each folder, nearest first. A file that is already sent gives no way to the next name. */
function chooseOnRead(machine: Machine, root: string, file: string): Choice[] {
  return foldersUpFrom(path.dirname(file))
    .filter((folder) => isBelow(machine.cwd, folder))
    .map((folder) => {
      const trigger = onReadBelow(folder);
      const byName = namesOf(machine).map((name) => [
        { ...atStart(path.join(folder, name), layerOf(root, folder)), trigger },
      ]);
      return choose(machine.fs, byName, 'from each folder');
    });
}

/** Sends each path once, and `sent` not at all. Links are not resolved for this. */
function loadChosen(fs: FileSystem, choices: readonly Choice[], sent: ReadonlySet<string>): Loaded[] {
  const taken = uniqueBy(
    choices.flatMap((choice) => choice.taken),
    ({ file }) => file,
  );
  const known = new Set([...sent, ...taken.map(({ file }) => file)]);
  const passedOver = choices.flatMap((choice) => choice.passedOver).flatMap(({ omitted }) => omitted);
  return [
    ...taken.filter(({ file }) => !sent.has(file)).map((origin) => loadWithoutImports(fs, origin, NO_IMPORTS)),
    { sources: [], omitted: uniqueBy(passedOver, ({ file }) => file).filter(({ file }) => !known.has(file)) },
  ];
}

function explain(machine: Machine, { chain }: Config, file: string): Explanation {
  const name = path.basename(file);
  const folder = path.dirname(file);
  const remedy = 'If OpenCode should follow it, list it under "instructions" in opencode.json.';
  if (!NAMES.some((known) => known === name) || path.basename(folder).startsWith('.')) {
    return {
      reason: 'never-read',
      why: `OpenCode reads only ${listed(NAMES, 'or')}, directly in each folder.`,
      remedy,
    };
  }
  const onChain = chain.some((link) => link.folder === folder) && isSwitchedOn(machine, PROJECT_SWITCH);
  const variable = onChain ? PROJECT_SWITCH : name === 'CLAUDE.md' && claudeSwitchOf(machine);
  if (variable) return { reason: 'excluded', why: `${variable} turns it off.`, remedy: 'Unset that variable.' };
  const why = 'OpenCode loads instructions on a read only below the folder that it starts in.';
  return { reason: 'outside-start', why, remedy: 'Start OpenCode in the root, or in that folder.' };
}

function load(machine: Machine): Loading {
  const { fs } = machine;
  const config = readConfig(machine);
  if (config.stopsHost) return stoppedBy(config.stopsHost);
  const root = projectRootOf(machine);
  const entries = resolveEntries(machine, config);
  const choices = [...chooseAtStart(machine, config), { taken: entries.origins, passedOver: [] }];
  const start = settled([
    loadAgents(machine, config),
    ...loadChosen(fs, choices, new Set()),
    entries.rest,
    loadSkills(machine, config),
  ]);
  const readAll = (files: readonly string[]): Loaded => {
    const sent = new Set(choices.flatMap(({ taken }) => taken.map(({ file }) => file)));
    return settled(
      loadChosen(
        fs,
        files.flatMap((file) => chooseOnRead(machine, root, file)),
        sent,
      ),
      start.sources,
    );
  };
  return {
    start,
    // A read of a missing file fails before it loads anything.
    afterReading: (files) => readAll(files.filter((file) => fs.stat(file))),
    beyondStart: (candidates) => {
      const later = readAll(candidates.filter((file) => !path.basename(path.dirname(file)).startsWith('.')));
      return settled([
        later,
        explainRest({ fs, root }, candidates, [start, later], (file) => explain(machine, config, file)),
      ]);
    },
  };
}

export const loader: Loader = {
  load,
  recognises: (relativePath) => NAMES.some((name) => name === path.posix.basename(relativePath)),
  isSignOfUse: (relativePath) => /(?:^|\/)(?:opencode\.jsonc?$|\.opencode\/)/.test(relativePath),
  userFolder: userFolderOf,
  userFile: userFileOf,
  fileNames: NAMES,
};
