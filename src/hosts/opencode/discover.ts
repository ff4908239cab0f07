import path from 'node:path';
import type { Hook, HookSetup, Standing } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { lineAt, peekText } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { ignoredWith, off } from '../hooks/entries.ts';
import { filesIn } from '../hooks/files.ts';
import { momentIn } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { settingsAt } from '../loading/settings-file.ts';
import { type Config, isSwitchedOn, readConfig } from './config.ts';
import { matchingRules } from './permission-rules.ts';
import { EVENTS } from './protocol.ts';

/** A plugin is code, so its events are those that its text names. */
function hooksOfPlugin({ fs }: Machine, file: string, layer: Layer, standing?: Standing): Hook[] {
  const text = peekText(fs, file) ?? '';
  const named = Object.keys(EVENTS).filter((event) => text.includes(event));
  return (named.length > 0 ? named : ['plugin']).map((event) => {
    const line = lineAt(text, Math.max(text.indexOf(event), 0));
    return {
      file,
      line,
      layer,
      event,
      moment: momentIn(EVENTS, event),
      type: 'plugin',
      action: path.basename(file),
      ...standing,
    };
  });
}

const NOT_LOADED = off('file-ignored', 'OpenCode loads only the .js and .ts files of a plugin folder.');

function namedInConfig(machine: Machine, { files }: Config): Hook[] {
  return settingsAt(files, 'plugin').flatMap(({ value, place, layer }) =>
    stringsOf(value).flatMap((action): Hook[] => {
      if (!/^(file:|[./]|[A-Z]:)/.test(action))
        return [{ ...place, layer, event: 'plugin', moment: 'other', type: 'plugin', action }];
      return hooksOfPlugin(
        machine,
        resolvePath(machine, path.dirname(place.file), action.replace(/^file:\/\//, '')),
        layer,
      );
    }),
  );
}

export function discover(machine: Machine): HookSetup {
  const config = readConfig(machine);
  const named = namedInConfig(machine, config);
  const inFolders = config.folders.flatMap(({ folder, layer }) =>
    pathsIn([folder], 'plugin', 'plugins')
      .flatMap((plugins) => filesIn(machine, plugins, /\.[cm]?[jt]s$/))
      .filter((file) => !named.some((hook) => hook.file === file))
      .flatMap((file) => hooksOfPlugin(machine, file, layer, /\.[jt]s$/.test(file) ? undefined : NOT_LOADED))
      // A module that names no event may be a helper that a plugin imports.
      .filter(({ event, inactive }) => event !== 'plugin' || inactive === undefined),
  );
  const pure = isSwitchedOn(machine, 'OPENCODE_PURE') ? off('switched-off', 'OPENCODE_PURE is set.') : undefined;
  const standing = config.stopsHost ? ignoredWith(config.stopsHost) : pure;
  return {
    hooks: [...inFolders, ...named].map((hook) => ({ ...hook, ...standing })),
    permissions: matchingRules(config.files, projectRootOf(machine)).map(({ rule }) => rule),
    omitted: config.stopsHost ? [config.stopsHost] : [],
  };
}
