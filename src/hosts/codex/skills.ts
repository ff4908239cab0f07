import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import { homePath, type Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { stringAt, uniqueBy, valueAt } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { byName, lacking, type Listed, skillsIn } from '../loading/descriptions.ts';
import { joined, layerOf, lost } from '../loading/loaded.ts';
import { settingsAt } from '../loading/settings-file.ts';
import { type Config } from './config.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

function describe({ fs }: Machine, config: Config, skill: Listed): Loaded {
  const { origin, name, fields } = skill;
  const switchedOff = settingsAt(config.files, 'skills', 'config').find(
    ({ value }) =>
      Array.isArray(value) &&
      value.some((entry) => stringAt(entry, 'path') === origin.file && valueAt(entry, 'enabled') === false),
  );
  if (switchedOff)
    return lost(origin, { reason: 'excluded', why: 'skills.config turns it off.', cause: switchedOff.place });
  const policy = peekText(fs, path.join(path.dirname(origin.file), 'agents', 'openai.yaml')) ?? '';
  if (/\ballow_implicit_invocation: *false/.test(policy)) {
    return lost(origin, { reason: 'on-request', why: 'Its agents/openai.yaml leaves it for the user to call.' });
  }
  const lines = [{ line: fields.lineOf('name'), text: name }];
  return lacking('Codex', skill, 'description') ?? { sources: [{ ...origin, importedBy: [], lines }], omitted: [] };
}

/** Codex lists each skill's name and path, without its description, and needs no trust for it. */
export function loadSkills(machine: Machine, config: Config): Loaded {
  const skillsOf = (folder: string | undefined, layer: Layer): readonly Listed[] =>
    folder && machine.fs.stat(folder) ? skillsIn(machine.fs, path.join(folder, 'skills'), layer) : [];
  const scopes = [
    skillsOf(managedFolderOf(machine), 'managed'),
    config.folders.flatMap(({ folder }) =>
      ['.codex', '.agents'].flatMap((own) => skillsOf(path.join(folder, own), layerOf(config.root, folder))),
    ),
    [userFolderOf(machine), homePath(machine, '.agents')].flatMap((folder) => skillsOf(folder, 'user')),
  ];
  const skills = scopes.flatMap((scope) => scope.toSorted(byName));
  return joined(uniqueBy(skills, ({ origin }) => origin.file).map((skill) => describe(machine, config, skill)));
}
