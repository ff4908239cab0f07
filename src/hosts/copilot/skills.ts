import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import { homePath, type Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { stringAt, stringsOf } from '../../system/values.ts';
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
import { joined, layerOf, lost } from '../loading/loaded.ts';
import { type Setting, settingsAt } from '../loading/settings-file.ts';
import { userFolderOf } from './folders.ts';
import { readSettings } from './settings.ts';

const LONGEST_DESCRIPTION = 1024;

function describeSkill(skill: Listed, disabled: readonly Setting[]): Loaded {
  const { origin, name, fields } = skill;
  const cause = disabled.find(({ value }) => stringsOf(value).includes(name))?.place;
  if (cause) return lost(origin, { reason: 'excluded', why: 'disabledSkills turns it off.', cause });
  if (fields.form === 'invalid') {
    const why = 'Copilot CLI skips it, because its front matter is not valid YAML.';
    return lost(origin, { reason: 'excluded', why, remedy: 'Put quotes around any value that holds ": ".' });
  }
  if (fields.values['disable-model-invocation'] === true) {
    return lost(origin, { reason: 'on-request', why: 'disable-model-invocation leaves it for the user to call.' });
  }
  if ((stringAt(fields.values, 'description')?.length ?? 0) > LONGEST_DESCRIPTION) {
    const why = 'Copilot CLI skips it, because its description is over 1,024 characters.';
    return lost(origin, { reason: 'excluded', why, remedy: 'Shorten the description.' });
  }
  return lacking('Copilot CLI', skill, 'description') ?? sentField(skill);
}

/** Subagents, which the description of a tool lists, then skills. */
export function loadDescriptions(machine: Machine, root: string): Loaded {
  const { fs, cwd } = machine;
  const listedIn = (read: typeof definitionsIn, own: string | undefined, name: string, layer: Layer) =>
    own && fs.stat(own) ? read(fs, path.join(own, name), layer).toSorted(byName) : [];
  const inProject = (read: typeof definitionsIn, owners: string[], name: string): Listed[] =>
    owners.flatMap((own) =>
      foldersUpFrom(cwd, root).flatMap((folder) => listedIn(read, path.join(folder, own), name, layerOf(root, folder))),
    );
  const userFolder = userFolderOf(machine);
  const agents = [
    ...listedIn(definitionsIn, userFolder, 'agents', 'user'),
    ...inProject(definitionsIn, ['.github', '.claude'], 'agents'),
  ];
  const skills = [
    ...inProject(skillsIn, ['.github', '.agents', '.claude'], 'skills'),
    ...[userFolder, homePath(machine, '.agents')].flatMap((own) => listedIn(skillsIn, own, 'skills', 'user')),
    ...inProject(definitionsIn, ['.claude'], 'commands').filter(({ fields }) => 'description' in fields.values),
  ];
  const disabled = skills.length === 0 ? [] : settingsAt(readSettings(machine).files, 'disabledSkills');
  return joined([
    oneOfEachName(agents, 'first', (agent) => lacking('Copilot CLI', agent, 'description') ?? sentField(agent)),
    oneOfEachName(skills, 'first', (skill) => describeSkill(skill, disabled)),
  ]);
}
