import path from 'node:path';
import type { Hook, HookSetup, PermissionRule } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import { homePath, type Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringsOf, valueAt } from '../../system/values.ts';
import { borrowedSettings, LENDER } from '../hooks/borrowed.ts';
import { droppedFile, entriesOf, flawOf, type HookFile, hookOf, UNLISTED } from '../hooks/entries.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { readHookFile } from '../hooks/files.ts';
import { managedFolderOf } from './folders.ts';
import { dialect } from './hook-dialect.ts';
import { EVENTS } from './protocol.ts';

function hooksIn(file: HookFile): Hook[] {
  return entriesOf(file).map((entry) => {
    const hook = hookOf(entry, EVENTS, dialect);
    // A shell event's matcher is tried on the command, so any text may fit.
    const judged = hook.event.includes('Shell') ? { ...hook, matcher: undefined } : hook;
    return {
      ...hook,
      ...(entry.handler['failClosed'] === true && { failsClosed: true }),
      ...(file.layer !== 'project' && { workingFolder: path.dirname(file.file) }),
      ...(entry.isListed ? flawOf(judged, 'Cursor', dialect) : UNLISTED),
    };
  });
}

const rulesIn = ({ file, layer, value, lineOf }: HookFile): PermissionRule[] =>
  (['deny', 'allow'] as const).flatMap((effect) =>
    stringsOf(valueAt(value, 'permissions', effect)).map((rule, index) => {
      return { file, line: lineOf('permissions', effect, index), layer, effect, rule };
    }),
  );

/** From Cursor's documentation. Whether it trusts the project, or imports other hosts' hooks, cannot be read from disk. */
export function discover(machine: Machine): HookSetup {
  const read = (file: string | undefined, layer: Layer) =>
    readHookFile(machine, file, layer, { comments: true, trailingCommas: true });
  const own = path.join(projectRootOf(machine), '.cursor');
  const files = [
    ...read(path.join(managedFolderOf(machine), 'hooks.json'), 'managed'),
    ...read(homePath(machine, '.cursor', 'hooks.json'), 'user'),
    ...(own === homePath(machine, '.cursor') ? [] : read(path.join(own, 'hooks.json'), 'project')),
  ];
  const borrowed = [...read(homePath(machine, '.claude', 'settings.json'), 'user'), ...borrowedSettings(machine)]
    .flatMap(entriesOf)
    .map((entry) => ({ ...hookOf(entry, COMMON_EVENTS, dialect), borrowedFrom: LENDER }))
    .filter(({ moment }) => moment !== 'other');
  const ruleFiles = [
    ...read(homePath(machine, '.cursor', 'cli-config.json'), 'user'),
    ...read(path.join(own, 'cli.json'), 'project'),
  ];
  return {
    hooks: [...files.flatMap(hooksIn), ...borrowed],
    permissions: ruleFiles.flatMap(rulesIn),
    omitted: files.flatMap((file) => droppedFile('Cursor', file)),
  };
}
