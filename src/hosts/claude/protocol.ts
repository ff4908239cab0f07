import { changeAction, readOrOther, shellAction } from '../hooks/actions.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { type ActionOf, momentNamedIn, namedEventOf, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { commonReply, jsonReply, permissionField, reasonOf } from '../hooks/replies.ts';
import type { HookProtocol } from '../protocol.ts';
import { editedNotebook, editedText } from './edits.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

const HARMLESS = `Read Glob Grep LS LSP NotebookRead WebFetch WebSearch ToolSearch Skill AskUserQuestion TodoWrite
  TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput EnterPlanMode ExitPlanMode ListAgents
  ReportFindings ListMcpResourcesTool ReadMcpResourceTool`;

const actionOf: ActionOf = (tool, input, cwd) => {
  const text = (key: string) => requiredText(input, key);
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
      return shellAction(text('command'), cwd);
    case 'Monitor':
      return 'command' in input ? shellAction(text('command'), cwd) : { kind: 'other' };
    case 'Write':
      return changeAction(cwd, text('file_path'), () => text('content'));
    case 'Edit':
      return changeAction(cwd, text('file_path'), (before) =>
        editedText(before, { from: text('old_string'), to: text('new_string'), all: input['replace_all'] === true }),
      );
    case 'NotebookEdit':
      return changeAction(cwd, text('notebook_path'), (before) => editedNotebook(before, input));
    default:
      return readOrOther(HARMLESS, tool);
  }
};

export const protocol: HookProtocol = {
  momentOf: (payload) => momentNamedIn(COMMON_EVENTS, payload),
  parse: (payload, cwd) => namedEventOf(payload, cwd, 'claude', COMMON_EVENTS, actionOf),

  reply(moment, decision) {
    const { verdict, notice: systemMessage } = decision;
    if (verdict === 'pass' || moment !== 'before-tool') return commonReply(moment, decision);
    const reason = reasonOf(decision);
    const fields = { ...permissionField(verdict, reason), systemMessage };
    // Exit 2 holds even if a shell profile prints something before the JSON.
    return verdict === 'ask' ? jsonReply(fields) : jsonReply(fields, 2, `${reason}\n`);
  },

  settingsPaths: (machine, projectFolders) => [
    ...pathsIn(projectFolders, '.claude/settings.json', '.claude/settings.local.json'),
    ...pathsIn([userFolderOf(machine)], 'settings.json'),
    ...pathsIn([managedFolderOf(machine)], 'managed-settings.json', 'managed-settings.d'),
  ],
};
