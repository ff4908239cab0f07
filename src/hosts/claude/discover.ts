import path from 'node:path';
import { type Hook, type HookSetup, isInForce, type Standing } from '../../model/hook.ts';
import type { Omission } from '../../model/omission.ts';
import type { Machine } from '../../system/machine.ts';
import { stringAt, stringsOf, uniqueBy } from '../../system/values.ts';
import { entriesOf, type Entry, flawOf, type HookFile, hookOf, ignoredWith, off, UNGROUPED } from '../hooks/entries.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { readHookFile } from '../hooks/files.ts';
import { pathsIn } from '../hooks/places.ts';
import { userFolderOf } from './folders.ts';
import { dialect } from './hook-dialect.ts';
import { BARE_MODES } from './loading/session.ts';
import { parseRule, rulesIn } from './permission-rules.ts';
import { pluginHookFiles } from './plugin-hooks.ts';
import { describeInvalid, invalidHandler } from './settings-schema.ts';
import { settingAt, type SettingsFile, settingsOf, unreadSettingsOf } from './settings.ts';

const TOOL_EVENT = /ToolUse|^Permission/;

function flawOfHandler({ handler, grouped, event }: Entry): Standing | undefined {
  if (!grouped) return UNGROUPED;
  const invalid = invalidHandler(handler);
  if (invalid) return off('malformed', `Claude Code skips it: ${describeInvalid(invalid)}.`);
  const condition = stringAt(handler, 'if');
  if (!condition) return undefined;
  if (!TOOL_EVENT.test(event)) return off('no-match', `It has an "if", and ${event} has no tool call to try that on.`);
  const parsed = parseRule(condition);
  const isOneRule = parsed && !/\)\s*[|,&]+\s*[A-Z]\w*\(/.test(condition);
  return isOneRule ? undefined : off('no-match', 'Its "if" must be exactly one rule, such as Bash(git push *).');
}

function hooksIn(file: HookFile & { pluginFolder?: string }, standing: Standing | undefined): Hook[] {
  return entriesOf(file).map((entry) => {
    const { handler } = entry;
    const condition = stringAt(handler, 'if');
    const hook: Hook = {
      ...hookOf(entry, COMMON_EVENTS, dialect),
      ...('args' in handler && { args: stringsOf(handler['args']) }),
      ...(condition && { condition }),
      ...(handler['shell'] === 'powershell' && { shell: 'powershell' }),
      ...(handler['async'] === true && { background: true }),
      ...(handler['onFailure'] === 'block' && { failsClosed: true }),
      ...(file.pluginFolder !== undefined && { pluginFolder: file.pluginFolder }),
    };
    return { ...hook, ...(standing ?? flawOfHandler(entry) ?? flawOf(hook, 'Claude Code', dialect)) };
  });
}

const managedAmong = (files: readonly SettingsFile[]) => files.filter(({ layer }) => layer === 'managed');

export const hasOnlyManagedRules = (files: readonly SettingsFile[]): boolean =>
  settingAt(managedAmong(files), 'allowManagedPermissionRulesOnly')?.value === true;

/** The setting that switches off the hooks of `layer`, if any does. */
function switchFor({ env }: Machine, files: readonly SettingsFile[], layer: string, isPlugin = false) {
  const managed = managedAmong(files);
  // A project can set disableAllHooks, but cannot undo the user's.
  const deciding = files.filter((file) => file.layer !== 'project' || file.value['disableAllHooks'] === true);
  const disabled = settingAt(layer === 'managed' ? managed : deciding, 'disableAllHooks');
  if (disabled?.value === true) return off('switched-off', `The ${disabled.from.layer} settings set disableAllHooks.`);
  if (layer === 'managed') return undefined;
  if (settingAt(managed, 'allowManagedHooksOnly')?.value === true) {
    return off('switched-off', 'The managed settings set allowManagedHooksOnly.');
  }
  const pluginsOnly = settingAt(managed, 'strictPluginOnlyCustomization')?.value;
  if (!isPlugin && (pluginsOnly === true || stringsOf(pluginsOnly).includes('hooks'))) {
    return off('switched-off', 'The managed settings allow hooks only from plugins.');
  }
  const bare = BARE_MODES.find((name) => /^(1|true)$/i.test(env[name] ?? ''));
  return bare === undefined ? undefined : off('switched-off', `${bare} is set.`);
}

/** Files named as other hosts and plugins name theirs. */
function strayHookFiles(machine: Machine): (HookFile & { omission: Omission })[] {
  const own = path.join(machine.cwd, '.claude');
  const why = 'Claude Code reads hooks from its settings files and from plugins, never from this file.';
  const remedy = 'Move them under "hooks" in settings.json.';
  return [...new Set([userFolderOf(machine), own])]
    .filter((folder) => folder !== undefined && !machine.fs.stat(path.join(folder, '.claude-plugin')))
    .flatMap((folder) =>
      pathsIn([folder], 'hooks.json', 'hooks/hooks.json').flatMap((file) =>
        readHookFile(machine, file, folder === own ? 'project' : 'user'),
      ),
    )
    .filter((read) => entriesOf(read).length > 0)
    .map((read) => ({ ...read, omission: { file: read.file, layer: read.layer, reason: 'never-read', why, remedy } }));
}

const withoutPlace = (hook: Hook): string =>
  JSON.stringify({ ...hook, file: '', line: 0, layer: '', inactive: undefined, cause: undefined });

export function discover(machine: Machine): HookSetup {
  const { files, dropped, stopsHost } = settingsOf(machine);
  const stopped = stopsHost && ignoredWith(stopsHost);
  const read = [
    ...files.flatMap((file) => hooksIn(file, stopped ?? switchFor(machine, files, file.layer))),
    ...pluginHookFiles(machine, files).flatMap((file) =>
      hooksIn(file, stopped ?? switchFor(machine, files, file.layer, true)),
    ),
  ];
  // The host runs identical handlers once, so a copy of one that is in force is neither an addition nor a loss.
  const inForce = new Set(read.filter(isInForce).map(withoutPlace));
  const lostHooksIn = (file: HookFile & { omission: Omission }) =>
    hooksIn(file, ignoredWith(file.omission)).filter((hook) => !inForce.has(withoutPlace(hook)));
  const unread = [...unreadSettingsOf(machine), ...strayHookFiles(machine)].filter(
    (file) => lostHooksIn(file).length > 0 || rulesIn(file).length > 0,
  );
  const ignored = [...dropped, ...unread];
  const notManaged = hasOnlyManagedRules(files)
    ? off('switched-off', 'The managed settings set allowManagedPermissionRulesOnly.')
    : undefined;
  return {
    hooks: [...uniqueBy(read, (hook) => withoutPlace(hook) + hook.inactive), ...ignored.flatMap(lostHooksIn)],
    permissions: [
      ...files.flatMap((file) => rulesIn(file, stopped ?? (file.layer === 'managed' ? undefined : notManaged))),
      ...ignored.flatMap((file) => rulesIn(file, ignoredWith(file.omission))),
    ],
    omitted: ignored.map(({ omission }) => omission),
  };
}
