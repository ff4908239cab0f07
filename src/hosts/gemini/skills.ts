import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { definitionsIn, lacking, type Listed, oneOfEachName, sentField, skillsIn } from '../loading/descriptions.ts';
import { lost, nothing } from '../loading/loaded.ts';
import { settingAt, settingsAt } from '../loading/settings-file.ts';
import type { Extension } from './extensions.ts';
import { geminiHomePath } from './folders.ts';
import { readJsonFile, type Settings } from './settings.ts';

const describe = (entry: Listed): Loaded => lacking('Gemini CLI', entry, 'name', 'description') ?? sentField(entry);

export function loadSkills(machine: Machine, { files, trust }: Settings, extensions: readonly Extension[]): Loaded {
  if (settingAt(files, 'skills', 'enabled')?.value === false) return nothing();
  const skillsOf = (folder: string | undefined, layer: Layer): Listed[] =>
    folder && machine.fs.stat(folder) ? skillsIn(machine.fs, path.join(folder, 'skills'), layer, 1).toReversed() : [];
  const ownFolders = ['.gemini', '.agents'];
  const skills = [
    ...extensions.flatMap(({ folder }) => skillsOf(folder, 'user')),
    ...ownFolders.flatMap((own) => skillsOf(geminiHomePath(machine, own), 'user')),
    ...(trust.level === 'untrusted' ? [] : ownFolders).flatMap((own) =>
      skillsOf(path.join(machine.cwd, own), 'project'),
    ),
  ];
  const disabled = settingsAt(files, 'skills', 'disabled');
  return oneOfEachName(skills, 'last', (skill) => {
    const cause = disabled.find(({ value }) => stringsOf(value).includes(skill.name))?.place;
    return cause
      ? lost(skill.origin, { reason: 'excluded', why: 'skills.disabled turns it off.', cause })
      : describe(skill);
  });
}

function isAcknowledged(machine: Machine, { name, content }: Listed): boolean {
  const record = readJsonFile(machine, geminiHomePath(machine, '.gemini', 'acknowledgments', 'agents.json'));
  const hash = settingAt(record, machine.cwd, name)?.value;
  return hash !== undefined && hash === createHash('sha256').update(content.bytes).digest('hex');
}

export function loadSubagents(machine: Machine, { trust }: Settings, extensions: readonly Extension[]): Loaded {
  const agentsOf = (folder: string | undefined, layer: Layer): readonly Listed[] =>
    folder && machine.fs.stat(folder) ? definitionsIn(machine.fs, path.join(folder, 'agents'), layer) : [];
  const userFolder = geminiHomePath(machine, '.gemini');
  const projectFolder = path.join(machine.cwd, '.gemini');
  const agents = [
    ...(trust.level === 'untrusted' || projectFolder === userFolder ? [] : agentsOf(projectFolder, 'project')),
    ...[userFolder, ...extensions.map(({ folder }) => folder)].flatMap((folder) => agentsOf(folder, 'user')),
  ].filter(({ origin }) => !path.basename(origin.file).startsWith('_'));
  return oneOfEachName(agents, 'first', (agent) => {
    if (agent.origin.layer !== 'project' || isAcknowledged(machine, agent)) return describe(agent);
    const why = 'Gemini CLI lists a project’s subagent only once you have accepted its present text.';
    return lost(agent.origin, { reason: 'on-request', why, remedy: 'Start Gemini CLI here and accept it.' });
  });
}
