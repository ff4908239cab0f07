import path from 'node:path';
import { stringify } from 'smol-toml';
import type { Hook, HookSetup, Standing } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { merged } from '../headless/settings.ts';
import { droppedFile, entriesOf, flawOf, hookOf, ignoredWith, off, UNGROUPED } from '../hooks/entries.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { readHookFile } from '../hooks/files.ts';
import { pathsIn } from '../hooks/places.ts';
import type { Matching } from '../hooks/subject.ts';
import { type SettingsFile, settingAt } from '../loading/settings-file.ts';
import { type Config, readConfig } from './config.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { dialect } from './hook-dialect.ts';
import { rulesUnder } from './permission-rules.ts';
import { reviewHash, reviewKey, reviewStanding } from './review.ts';

interface OwnFolder {
  folder: string;
  layer: Layer;
  configs: SettingsFile[];
  standing?: Standing;
}

const UNTRUSTED = off('untrusted', "Codex ignores a project's .codex folder until the project is trusted.");

function foldersOf(machine: Machine, { files, requirements, folders, root }: Config): OwnFolder[] {
  const user = userFolderOf(machine);
  const configsOf = (wanted: Layer) => files.filter(({ layer }) => layer === wanted);
  const ofProject = folders.map(({ folder, config, trust }): OwnFolder => ({
    folder: path.join(folder, '.codex'),
    layer: folder === root ? 'project' : 'nested',
    configs: config ? [config] : [],
    standing: trust.level === 'trusted' ? undefined : UNTRUSTED,
  }));
  return [
    { folder: managedFolderOf(machine), layer: 'managed', configs: configsOf('managed').concat(requirements ?? []) },
    ...(user === undefined ? [] : [{ folder: user, layer: 'user' as const, configs: configsOf('user') }]),
    ...ofProject.filter(({ folder }) => folder !== user),
  ];
}

/** The host is strict about hooks.json: one unknown key or incomplete handler drops all of it. */
function withStrictness(read: SettingsFile): SettingsFile {
  const unknown = Object.keys(read.value).find((key) => key !== 'hooks' && key !== 'description');
  if (unknown !== undefined) {
    const remedy = 'Keep only "hooks" and "description" at the top.';
    return { ...read, fault: { line: read.lineOf(unknown), what: `has the unknown key "${unknown}"`, remedy } };
  }
  const untyped = entriesOf(read).find(({ grouped, handler }) => grouped && !('type' in handler));
  if (!untyped) return read;
  const remedy = 'Add "type": "command".';
  return { ...read, fault: { line: read.lineOf(...untyped.keys), what: 'has a handler without a type', remedy } };
}

export const matchingRules = (machine: Machine, config = readConfig(machine)): Matching[] =>
  foldersOf(machine, config).flatMap(({ folder, layer, standing }) => rulesUnder(machine, folder, layer, standing));

function switchOf({ files, stopsHost }: Config): Standing | undefined {
  if (stopsHost) return ignoredWith(stopsHost);
  const feature = settingAt(files, 'features', 'hooks');
  return feature?.value === false
    ? off('switched-off', `The ${feature.layer} config sets features.hooks = false.`)
    : undefined;
}

export function discover(machine: Machine): HookSetup {
  const config = readConfig(machine);
  const reviews = config.files.filter(({ layer }) => layer === 'user');
  const sources = foldersOf(machine, config).flatMap(({ folder, layer, configs, standing }) => {
    const json = readHookFile(machine, path.join(folder, 'hooks.json'), layer).map(withStrictness);
    return [
      ...json.map((read) => ({ read, standing, dropped: droppedFile('Codex', read) })),
      ...configs.map((read) => ({ read, standing, dropped: [] })),
    ];
  });
  const hooks = sources.flatMap(({ read, standing, dropped: [omission] }) =>
    entriesOf(read).map((entry): Hook => {
      const hook = {
        ...hookOf(entry, COMMON_EVENTS, dialect),
        ...(entry.handler['async'] === true && { background: true }),
      };
      const flaw = entry.grouped ? flawOf(hook, 'Codex', dialect) : UNGROUPED;
      const unreviewed = read.layer === 'managed' ? undefined : reviewStanding(entry, reviews);
      return {
        ...hook,
        ...((omission && ignoredWith(omission)) ?? flaw ?? switchOf(config) ?? standing ?? unreviewed),
      };
    }),
  );
  const permissions = matchingRules(machine, config).map(({ rule }) => rule);
  return { hooks, permissions, omitted: sources.flatMap(({ dropped }) => dropped).concat(config.stopsHost ?? []) };
}

/** The user's config, with the project trusted and a review of each hook in a hooks.json. */
export function approval(machine: Machine): Record<string, string> {
  const config = readConfig(machine);
  const entries = foldersOf(machine, config)
    .flatMap(({ folder, layer }) => readHookFile(machine, path.join(folder, 'hooks.json'), layer))
    .flatMap(entriesOf);
  const state = Object.fromEntries(entries.map((entry) => [reviewKey(entry), { trusted_hash: reviewHash(entry) }]));
  const own = config.files.find(({ layer }) => layer === 'user')?.value ?? {};
  const text = stringify(merged(own, { projects: { [config.root]: { trust_level: 'trusted' } }, hooks: { state } }));
  return Object.fromEntries(pathsIn([userFolderOf(machine)], 'config.toml').map((file) => [file, text]));
}
