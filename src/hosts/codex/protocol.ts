import { readOrOther, shellAction } from '../hooks/actions.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { patchAction } from '../hooks/patch.ts';
import { type ActionOf, momentNamedIn, namedEventOf, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { commonReply, jsonReply, permissionField, reasonOf } from '../hooks/replies.ts';
import type { HookProtocol } from '../protocol.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

const HARMLESS = `view_image tool_search web_search update_plan request_user_input read_file list_dir grep_files
  list_mcp_resources list_mcp_resource_templates read_mcp_resource`;

// The host leaves a shell call's `workdir` out of the payload, so its relative paths are taken from the session's folder.
const actionOf: ActionOf = (tool, input, cwd) => {
  if (tool === 'Bash') return shellAction(requiredText(input, 'command'), cwd);
  return tool === 'apply_patch' ? patchAction(requiredText(input, 'command'), cwd) : readOrOther(HARMLESS, tool);
};

export const protocol: HookProtocol = {
  momentOf: (payload) => momentNamedIn(COMMON_EVENTS, payload),
  parse: (payload, cwd) => namedEventOf(payload, cwd, 'codex', COMMON_EVENTS, actionOf),

  // The host runs the call if the reply has a key that it does not know, or says `ask`.
  reply(moment, decision) {
    const { verdict, notice: systemMessage } = decision;
    if (verdict === 'pass' || moment !== 'before-tool') return commonReply(moment, decision);
    const reason = reasonOf(decision);
    // Exit 2 holds even if a shell profile prints something, but only JSON can carry a notice.
    if (systemMessage === undefined) return { exitCode: 2, stdout: '', stderr: `${reason}\n` };
    return jsonReply({ ...permissionField('deny', reason), systemMessage });
  },

  settingsPaths: (machine, projectFolders) => [
    ...pathsIn([...pathsIn(projectFolders, '.codex'), userFolderOf(machine)], 'hooks.json', 'config.toml'),
    managedFolderOf(machine),
  ],
};
