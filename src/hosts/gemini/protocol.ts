import { lineEndOf } from '../../system/text.ts';
import { stringAt } from '../../system/values.ts';
import { changeAction, readOrOther, shellAction } from '../hooks/actions.ts';
import { eventAt } from '../hooks/events.ts';
import { type ActionOf, type Events, momentNamedIn, namedEventOf, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { type LooseMatch, replaceText, withLineEnd } from '../hooks/replace.ts';
import { contextField, jsonReply, reasonOf } from '../hooks/replies.ts';
import type { HookProtocol, Payload } from '../protocol.ts';
import { systemDefaultsFileOf, systemSettingsFileOf, userFolderOf } from './folders.ts';

export const EVENTS: Events = {
  SessionStart: 'session-start',
  BeforeAgent: 'prompt',
  BeforeTool: 'before-tool',
  AfterTool: 'after-tool',
  AfterAgent: 'stop',
};

const HARMLESS = `read_file read_many_files list_directory glob grep_search search_file_content web_fetch
  google_web_search update_topic write_todos ask_user activate_skill enter_plan_mode exit_plan_mode
  list_background_processes read_background_output get_internal_docs`;

const indentOf = (line = ''): string => line.slice(0, line.length - line.trimStart().length);

/** The new text moves to the indentation of the lines that it replaces. */
const reindented: LooseMatch = ([first], to) => {
  const lines = to.split('\n');
  const own = indentOf(lines[0]);
  const moved = (line: string) => indentOf(first) + (line.startsWith(own) ? line.slice(own.length) : line.trimStart());
  return lines.map((line) => (line.trim() === '' ? '' : moved(line))).join('\n');
};

function replacedText(before: string | undefined, input: Payload): string {
  const [from, to] = [requiredText(input, 'old_string'), requiredText(input, 'new_string')];
  const after = replaceText(before, { from, to, all: input['allow_multiple'] === true }, reindented);
  if (before === undefined || before.endsWith('\n') === after.endsWith('\n')) return after;
  // The host keeps the file's final line end, or its lack of one.
  return before.endsWith('\n') ? after + lineEndOf(before) : after.replace(/\r?\n$/, '');
}

const actionOf: ActionOf = (tool, input, cwd) => {
  const text = (key: string) => requiredText(input, key);
  switch (tool) {
    case 'run_shell_command':
      return shellAction(text('command'), cwd, stringAt(input, 'dir_path'));
    case 'write_file':
      return changeAction(cwd, text('file_path'), (before) =>
        before?.includes('\r\n') ? withLineEnd(text('content'), '\r\n') : text('content'),
      );
    case 'replace':
      return changeAction(cwd, text('file_path'), (before) => replacedText(before, input));
    default:
      return readOrOther(HARMLESS, tool);
  }
};

export const protocol: HookProtocol = {
  momentOf: (payload) => momentNamedIn(EVENTS, payload),
  parse: (payload, cwd) => namedEventOf(payload, cwd, 'gemini', EVENTS, actionOf),

  reply(moment, decision) {
    const { verdict, message, notice: systemMessage } = decision;
    // After a tool, a refusal would replace the tool's result, so the message is added to it instead.
    if (verdict !== 'pass' && ['prompt', 'before-tool', 'stop'].includes(moment)) {
      return jsonReply({ decision: 'deny', reason: reasonOf(decision), systemMessage });
    }
    const event = moment === 'stop' || moment === 'before-tool' ? undefined : eventAt(EVENTS, moment);
    return jsonReply({ ...contextField(event, message), systemMessage });
  },

  settingsPaths: (machine, projectFolders) => [
    ...pathsIn(projectFolders, '.gemini/settings.json'),
    ...pathsIn([userFolderOf(machine)], 'settings.json', 'trustedFolders.json'),
    systemSettingsFileOf(machine),
    systemDefaultsFileOf(machine),
  ],
};
