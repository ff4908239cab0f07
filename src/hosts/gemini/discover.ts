import path from 'node:path';
import { type Hook, type HookSetup, isInForce, type Standing } from '../../model/hook.ts';
import type { Omission } from '../../model/omission.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringAt, stringsOf } from '../../system/values.ts';
import { entriesOf, flawOf, type HookFile, hookOf, ignoredWith, off, UNGROUPED } from '../hooks/entries.ts';
import { settingAt, settingsAt } from '../loading/settings-file.ts';
import { extensionsOf } from './extensions.ts';
import { dialect } from './hook-dialect.ts';
import { matchingRules } from './permission-rules.ts';
import { EVENTS } from './protocol.ts';
import { readJsonFile, readSettings, type Settings } from './settings.ts';

function switchOf({ files, trust, stopsHost }: Settings): Standing | undefined {
  if (stopsHost) return ignoredWith(stopsHost);
  if (trust.level === 'untrusted') return off('untrusted', 'Gemini CLI runs no hooks in an untrusted folder.');
  const enabled = settingAt(files, 'hooksConfig', 'enabled');
  return enabled?.value === false
    ? off('switched-off', `The ${enabled.layer} settings turn hooksConfig.enabled off.`)
    : undefined;
}

function hooksIn(file: HookFile, settings: Settings, standing = switchOf(settings)): Hook[] {
  const disabled = settingsAt(settings.files, 'hooksConfig', 'disabled').flatMap(({ value }) => stringsOf(value));
  // Older versions kept these settings beside the events.
  const entries = entriesOf(file).filter(({ event }) => event !== 'disabled');
  return entries.map((entry) => {
    const hook = hookOf(entry, EVENTS, dialect);
    const untyped = entry.handler['type'] === 'command' ? undefined : off('malformed', 'Its "type" must be "command".');
    const flaw = entry.grouped ? (flawOf(hook, 'Gemini CLI', dialect) ?? untyped) : UNGROUPED;
    const isListed = disabled.includes(stringAt(entry.handler, 'name') ?? hook.action);
    return {
      ...hook,
      ...(flaw ?? standing ?? (isListed ? off('switched-off', 'It is in hooksConfig.disabled.') : {})),
    };
  });
}

const OUTSIDE_START = {
  reason: 'outside-start',
  why: 'Gemini CLI reads this file only when it starts in the folder that holds .gemini, so its hooks are off here.',
  remedy: 'Start Gemini CLI in that folder, or repeat the hooks in your user settings.',
} as const;

const identityOf = ({ event, matcher, action }: Hook): string => JSON.stringify([event, matcher, action]);

export function discover(machine: Machine): HookSetup {
  const settings = readSettings(machine);
  const ofExtensions = extensionsOf(machine)
    .filter(({ disabledBy }) => !disabledBy)
    .flatMap(({ folder }) =>
      readJsonFile(machine, path.join(folder, 'hooks', 'hooks.json'))
        .flatMap((file) => hooksIn(file, settings))
        .map((hook) => ({ ...hook, pluginFolder: folder })),
    );
  const files = [...new Set(settings.files.concat(settings.project ?? []))];
  const read = [...files.flatMap((file) => hooksIn(file, settings)), ...ofExtensions];

  // The host runs identical handlers once, so a copy of one that is in force is neither an addition nor a loss.
  const lastInForce = new Map(read.filter(isInForce).map((hook) => [identityOf(hook), hook]));
  const lost = foldersUpFrom(machine.cwd, projectRootOf(machine))
    .slice(1)
    .flatMap((folder) => readJsonFile(machine, path.join(folder, '.gemini', 'settings.json'), 'project'))
    .flatMap((file) => hooksIn(file, settings, ignoredWith(OUTSIDE_START)));
  const hooks = [...read, ...lost].filter((hook) => (lastInForce.get(identityOf(hook)) ?? hook) === hook);
  const unread = new Set(lost.filter((hook) => hooks.includes(hook)).map(({ file }) => file));
  const omitted = [...unread].map((file): Omission => ({ file, layer: 'project', ...OUTSIDE_START }));
  const permissions = matchingRules(machine, settings.files).map(({ rule }) => rule);
  return { hooks, permissions, omitted: omitted.concat(settings.stopsHost ?? []) };
}
