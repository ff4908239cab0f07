import { stringAt } from '../../system/values.ts';
import { changeAction, readOrOther, shellAction } from '../hooks/actions.ts';
import { patchAction } from '../hooks/patch.ts';
import { type ActionOf, type Events, momentNamedIn, namedEventOf, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { replaceText } from '../hooks/replace.ts';
import { jsonReply, reasonOf } from '../hooks/replies.ts';
import type { HookProtocol } from '../protocol.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

export const EVENTS: Events = {
  'session.created': 'session-start',
  'chat.message': 'prompt',
  'tool.execute.before': 'before-tool',
  'tool.execute.after': 'after-tool',
  'session.idle': 'stop',
};

const HARMLESS = 'read glob grep list lsp skill todowrite todoread webfetch websearch codesearch question';

const actionOf: ActionOf = (tool, input, cwd) => {
  const text = (key: string) => requiredText(input, key);
  switch (tool) {
    case 'bash':
      return shellAction(text('command'), cwd, stringAt(input, 'workdir'));
    case 'write':
      return changeAction(cwd, text('filePath'), () => text('content'));
    case 'edit':
      return changeAction(cwd, text('filePath'), (before) => {
        const replacement = { from: text('oldString'), to: text('newString'), all: input['replaceAll'] === true };
        return replaceText(before, replacement, (_, to) => to);
      });
    case 'apply_patch':
      return patchAction(text('patchText'), cwd);
    default:
      return readOrOther(HARMLESS, tool);
  }
};

/** The host's hooks are plugins inside its own process. This is what the plugin that `install` writes speaks. */
export const protocol: HookProtocol = {
  momentOf: (payload) => momentNamedIn(EVENTS, payload),
  parse: (payload, cwd) => namedEventOf(payload, cwd, 'opencode', EVENTS, actionOf),

  reply(_, decision) {
    const { verdict, message, notice } = decision;
    return jsonReply(verdict === 'pass' ? { context: message, notice } : { refusal: reasonOf(decision), notice });
  },

  settingsPaths: (machine, projectFolders) => [
    ...pathsIn([...pathsIn(projectFolders, '.opencode'), userFolderOf(machine)], 'plugin', 'plugins'),
    managedFolderOf(machine),
  ],
};
