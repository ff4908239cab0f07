import path from 'node:path';
import { isFailure } from '../../system/file-system.ts';
import { homePath, type Machine, resolvePath } from '../../system/machine.ts';
import { isRecord, stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import {
  byName,
  definitionsIn,
  lacking,
  type Listed,
  oneOfEachName,
  sentField,
  skillsIn,
} from '../loading/descriptions.ts';
import { atStart, joined, nothing } from '../loading/loaded.ts';
import { type Setting, settingAt, settingsAt } from '../loading/settings-file.ts';
import { loadSetting, loadVerbatim, readAsHost, sentWhole } from '../loading/text.ts';
import { type Config, type ConfigFolder, isSwitchedOn } from './config.ts';

function listedIn(
  { fs }: Machine,
  read: typeof definitionsIn,
  folders: readonly ConfigFolder[],
  names: string[],
): Listed[] {
  return folders.flatMap(({ folder, layer }) =>
    fs.stat(folder) ? names.flatMap((name) => read(fs, path.join(folder, name), layer)) : [],
  );
}

/** A prompt that is one `{file:PATH}` is shown as that file. */
function loadPromptSetting(machine: Machine, setting: Setting | undefined): Loaded {
  if (!setting) return nothing();
  const { file, line } = setting.place;
  const content = readAsHost(machine.fs, file);
  const written = isFailure(content) ? '' : (content.lines[line - 1]?.text ?? '');
  const [only, another] = written.matchAll(/"prompt"\s*:\s*"(?:\{file:([^{}]+)\}")?/g);
  if (only?.[1] === undefined || another) return loadSetting(machine.fs, setting, 'prompt');
  return loadVerbatim(machine.fs, atStart(resolvePath(machine, path.dirname(file), only[1]), setting.layer, 'prompt'));
}

function loadPrompt(machine: Machine, config: Config, agents: readonly Listed[], name: string): Loaded {
  // `mode` is the older name, and still wins.
  const setting = settingAt(config.files, 'mode', name, 'prompt') ?? settingAt(config.files, 'agent', name, 'prompt');
  const agent = agents.findLast((candidate) => candidate.name === name);
  if (!agent || setting?.layer === 'managed') return loadPromptSetting(machine, setting);
  const { origin, content, fields } = agent;
  return sentWhole({ ...origin, kind: 'prompt' }, { ...content, lines: content.lines.slice(fields.bodyLine - 1) });
}

const isSubagent = (name: string, mode: unknown, disabled: unknown): boolean =>
  disabled !== true && (mode ?? (['build', 'plan'].includes(name) ? 'primary' : 'all')) !== 'primary';

/** The descriptions of the subagents, which a tool lists, and the prompt of the agent that the session starts with. */
export function loadAgents(machine: Machine, config: Config): Loaded {
  const agents = listedIn(machine, definitionsIn, config.folders, ['agent', 'agents']);
  const inFiles = agents.filter(({ name, fields: { values } }) => isSubagent(name, values['mode'], values['disable']));
  const declared = settingsAt(config.files, 'agent').flatMap(({ value }) =>
    isRecord(value) ? Object.keys(value) : [],
  );
  const inConfig = [...new Set(declared)].flatMap((name) => {
    const setting = (key: string): Setting | undefined => settingAt(config.files, 'agent', name, key);
    if (agents.some((agent) => agent.name === name)) return [];
    if (!isSubagent(name, setting('mode')?.value, setting('disable')?.value)) return [];
    return [loadSetting(machine.fs, setting('description'), 'description')];
  });
  const [main = 'build'] = stringsOf(settingAt(config.files, 'default_agent')?.value);
  return joined([
    oneOfEachName(inFiles.toSorted(byName), 'last', (agent) => sentField(agent)),
    ...inConfig,
    loadPrompt(machine, config, agents, main),
  ]);
}

function borrowedFolders(machine: Machine, { chain }: Config): ConfigFolder[] {
  if (isSwitchedOn(machine, 'OPENCODE_DISABLE_EXTERNAL_SKILLS')) return [];
  const withoutClaude = ['', '_SKILLS'].some((end) => isSwitchedOn(machine, `OPENCODE_DISABLE_CLAUDE_CODE${end}`));
  const names = withoutClaude ? ['.agents'] : ['.claude', '.agents'];
  const home = stringsOf(homePath(machine)).map((folder): ConfigFolder => ({ folder, layer: 'user' }));
  return [...home, ...chain].flatMap(({ folder, layer }) =>
    names.map((name) => ({ folder: path.join(folder, name), layer })),
  );
}

export function loadSkills(machine: Machine, config: Config): Loaded {
  const added = settingAt(config.files, 'skills', 'paths');
  const skills = [
    ...listedIn(machine, skillsIn, borrowedFolders(machine, config), ['skills']),
    ...listedIn(machine, skillsIn, config.folders, ['skill', 'skills']),
    ...stringsOf(added?.value).flatMap((folder) =>
      skillsIn(machine.fs, resolvePath(machine, machine.cwd, folder), added?.layer ?? 'project'),
    ),
  ];
  return oneOfEachName(
    skills.sort(byName),
    'last',
    (skill) => lacking('OpenCode', skill, 'name', 'description') ?? sentField(skill),
  );
}
