import path from 'node:path';
import type { Hook, HookSetup, Standing } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringAt } from '../../system/values.ts';
import { borrowedSettings, LENDER } from '../hooks/borrowed.ts';
import { droppedFile, entriesOf, flawOf, hookOf, off, UNLISTED } from '../hooks/entries.ts';
import { filesIn, readHookFile } from '../hooks/files.ts';
import { type SettingsFile, settingAt } from '../loading/settings-file.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { dialect, EVENTS } from './hook-dialect.ts';
import { readSettings, type Settings } from './settings.ts';

function standingOf({ layer, value }: SettingsFile, { files, trusted }: Settings): Standing | undefined {
  if (layer === 'managed') return undefined;
  if (value['disableAllHooks'] === true || settingAt(files, 'disableAllHooks')?.value === true) {
    return off('switched-off', 'disableAllHooks is set.');
  }
  return trusted || layer === 'user'
    ? undefined
    : off('untrusted', "Copilot CLI skips a project's hooks until the folder is trusted.");
}

function hooksIn(file: SettingsFile, settings: Settings): Hook[] {
  return entriesOf(file).map((entry) => {
    const workingFolder = stringAt(entry.handler, 'cwd');
    const hook = { ...hookOf(entry, EVENTS, dialect), ...(workingFolder && { workingFolder }) };
    // Kept so that it can be reported: the host itself ignores it.
    const condition = stringAt(entry.handler, 'if');
    const isForWindows = !['bash', 'command'].some((key) => key in entry.handler) && 'powershell' in entry.handler;
    const standing = (entry.isListed ? flawOf(hook, 'Copilot CLI', dialect) : UNLISTED) ?? standingOf(file, settings);
    return { ...hook, ...(condition && { condition }), ...(isForWindows && { shell: 'powershell' }), ...standing };
  });
}

export function discover(machine: Machine): HookSetup {
  const settings = readSettings(machine);
  const user = userFolderOf(machine);
  const readAll = (folder: string | undefined, layer: Layer) =>
    filesIn(machine, folder, /\.json$/).flatMap((file) => readHookFile(machine, file, layer));
  const hookFiles = [
    ...readAll(managedFolderOf(machine), 'managed'),
    ...readAll(user && path.join(user, 'hooks'), 'user'),
    ...readAll(path.join(projectRootOf(machine), '.github', 'hooks'), 'project'),
  ];
  // What it has no event or tool for was never meant for it, and is no fault.
  const borrowed = borrowedSettings(machine)
    .flatMap((file) => hooksIn(file, settings))
    .filter(({ cause }) => cause !== 'unknown-event' && cause !== 'no-match' && cause !== 'malformed')
    .map((hook) => ({ ...hook, borrowedFrom: LENDER }));
  return {
    hooks: [...[...hookFiles, ...settings.files].flatMap((file) => hooksIn(file, settings)), ...borrowed],
    permissions: [],
    omitted: hookFiles.flatMap((file) => droppedFile('Copilot CLI', file)),
  };
}
