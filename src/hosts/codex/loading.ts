import path from 'node:path';
import { isFailure } from '../../system/file-system.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { listed } from '../../system/words.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import {
  atStart,
  explainRest,
  type Explanation,
  joined,
  lost,
  nothing,
  settled,
  stoppedBy,
} from '../loading/loaded.ts';
import { loadWithoutImports } from '../loading/mentions.ts';
import { type Setting, settingAt, settingsAt } from '../loading/settings-file.ts';
import { loadSetting, loadVerbatim } from '../loading/text.ts';
import { type Config, readConfig } from './config.ts';
import { userFolderOf } from './folders.ts';
import { loadProjectFiles, namesOf, NO_IMPORTS, OWN_NAMES, shadowedBy } from './project-files.ts';
import { loadSkills } from './skills.ts';

const LOADING_KEYS = [
  'instructions',
  'model_instructions_file',
  'developer_instructions',
  'project_doc_fallback_filenames',
  'project_doc_max_bytes',
];

const replaced = ({ place, layer }: Setting, key: string, by: Setting, byKey = key): Loaded =>
  lost(
    { file: place.file, layer },
    {
      reason: 'shadowed',
      line: place.line,
      why: `${key} is replaced by ${byKey === key ? 'that of a stronger config file' : byKey}; the two do not add up.`,
      remedy: 'Keep the text in one place.',
      cause: by.place,
    },
  );

function loadTextSetting({ fs }: Machine, config: Config, key: string, kind: 'setting' | 'prompt'): Loaded {
  const settings = settingsAt(config.files, key);
  const winner = settings.pop();
  if (!winner) return nothing();
  const others = settings.filter(({ value }) => value !== winner.value);
  return joined([loadSetting(fs, winner, kind), ...others.map((setting) => replaced(setting, key, winner))]);
}

const promptFileOf = (machine: Machine, { place, value }: Setting): string =>
  resolvePath(machine, path.dirname(place.file), String(value));

function loadBasePrompt(machine: Machine, config: Config, fileSetting: Setting | undefined): Loaded {
  if (!fileSetting) return loadTextSetting(machine, config, 'instructions', 'prompt');
  return joined([
    loadVerbatim(machine.fs, atStart(promptFileOf(machine, fileSetting), fileSetting.layer, 'prompt')),
    ...settingsAt(config.files, 'instructions').map((inline) =>
      replaced(inline, 'instructions', fileSetting, 'model_instructions_file'),
    ),
  ]);
}

/** Unlike in a project, a blank override does not hide AGENTS.md. */
function loadUserFile(machine: Machine): Loaded {
  const folder = userFolderOf(machine);
  if (folder === undefined) return nothing();
  const parts: Loaded[] = [];
  let winner: string | undefined;
  for (const name of OWN_NAMES) {
    const origin = atStart(path.join(folder, name), 'user');
    const loaded = loadWithoutImports(machine.fs, origin, NO_IMPORTS);
    if (winner === undefined) parts.push(loaded);
    else if (loaded.sources.length > 0) {
      parts.push(lost(origin, { ...shadowedBy(winner), why: 'Codex sends AGENTS.override.md in its place.' }));
    }
    if (loaded.sources.length > 0) winner ??= origin.file;
  }
  return joined(parts);
}

function untrustedConfigs({ folders }: Config): Loaded[] {
  return folders.flatMap(({ config, trust }) => {
    const keys = LOADING_KEYS.filter((key) => config && key in config.value);
    if (!config || trust.level === 'trusted' || keys[0] === undefined) return [];
    const why = `Codex ignores a project’s config until the project is trusted, so ${listed(keys)} ${keys.length > 1 ? 'have' : 'has'} no effect.`;
    const remedy = 'Start Codex here and trust the project, if you do.';
    return [lost(config, { reason: 'untrusted', line: config.lineOf(keys[0]), why, remedy, cause: trust.place })];
  });
}

function explain({ cwd }: Machine, config: Config, file: string): Explanation {
  const name = path.basename(file);
  const folder = path.dirname(file);
  if (!namesOf(config).includes(name) || ['.codex', '.agents'].includes(path.basename(folder))) {
    const why = `Codex reads only ${listed(namesOf(config).toSorted(), 'or')}, directly in each folder.`;
    return { reason: 'never-read', why, remedy: 'If Codex should follow it, move the text into AGENTS.md.' };
  }
  if (isInside(folder, cwd)) {
    const cause = settingAt(config.files, 'project_root_markers')?.place;
    return { reason: 'outside-start', why: 'It is above the folder that Codex takes as the project’s root.', cause };
  }
  return {
    reason: 'outside-start',
    why: 'Codex reads only from the root down to the folder that it starts in. Reading a file adds nothing.',
    remedy: 'Start Codex in that folder, or point to the file from the root AGENTS.md.',
  };
}

function load(machine: Machine): Loading {
  const { fs } = machine;
  const config = readConfig(machine);
  if (config.stopsHost) return stoppedBy(config.stopsHost);
  const promptSetting = settingAt(config.files, 'model_instructions_file');
  const prompt = promptSetting && fs.read(promptFileOf(machine, promptSetting));
  if (promptSetting && isFailure(prompt)) {
    const why = `Codex refuses to start, and so sends nothing: the file named by model_instructions_file ${prompt.why}.`;
    const remedy = 'Correct the path, which starts at this config file’s folder.';
    return stoppedBy({ ...promptSetting.place, layer: promptSetting.layer, reason: 'settings-dropped', why, remedy });
  }
  const required = config.requirements && settingAt([config.requirements], 'additional_developer_instructions');
  const start = settled([
    loadBasePrompt(machine, config, promptSetting),
    loadTextSetting(machine, config, 'developer_instructions', 'setting'),
    loadSkills(machine, config),
    loadUserFile(machine),
    loadProjectFiles(fs, config),
    loadSetting(fs, required, 'setting'),
    ...untrustedConfigs(config),
  ]);
  return {
    start,
    afterReading: nothing,
    beyondStart: (candidates) =>
      explainRest({ fs, root: config.root }, candidates, [start], (file) => explain(machine, config, file)),
  };
}

export const loader: Loader = {
  load,
  // In lower case it is a slip at the root; elsewhere it is more likely a page about agents.
  recognises: (relativePath) => /(?:^|\/)AGENTS?(?:\.override|\.local)?\.md$|^[Aa]gents\.md$/.test(relativePath),
  isSignOfUse: (relativePath) => /(?:^|\/)(?:AGENTS(?:\.override)?\.md$|\.codex\/)/.test(relativePath),
  userFolder: userFolderOf,
  userFile: (machine) => {
    const folder = userFolderOf(machine);
    return folder && path.join(folder, 'AGENTS.md');
  },
  fileNames: ['AGENTS.md', 'AGENTS.override.md'],
};
