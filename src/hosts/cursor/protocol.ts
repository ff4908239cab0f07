import type { Call } from '../../model/call.ts';
import { homePath } from '../../system/machine.ts';
import { stringAt, stringsOf } from '../../system/values.ts';
import { changeAction, readOrOther, shellAction } from '../hooks/actions.ts';
import { type ActionOf, callOf, type Events, eventOf, momentNamedIn } from '../hooks/payload.ts';
import { requiredRecord, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { replaceText, unpredictable } from '../hooks/replace.ts';
import { reasonOf } from '../hooks/replies.ts';
import type { HookProtocol, Payload } from '../protocol.ts';
import { managedFolderOf } from './folders.ts';

// All of this file is from Cursor's documentation. None of it was observed.

export const EVENTS: Events = {
  sessionStart: 'session-start',
  beforeSubmitPrompt: 'prompt',
  preToolUse: 'before-tool',
  beforeShellExecution: 'before-tool',
  postToolUse: 'after-tool',
  stop: 'stop',
};

/** The arguments of `Write` are not documented, so this takes the names that other hosts use. */
function writtenText(before: string | undefined, input: Payload): string {
  const whole = stringAt(input, 'content') ?? stringAt(input, 'contents');
  if (whole !== undefined) return whole;
  const [from, to] = [stringAt(input, 'old_string'), stringAt(input, 'new_string')];
  if (from === undefined || to === undefined) throw unpredictable('the call does not hold the new text');
  return replaceText(before, { from, to, all: input['replace_all'] === true });
}

const actionOf: ActionOf = (tool, input, cwd) => {
  const file = () => stringAt(input, 'path') ?? requiredText(input, 'file_path');
  if (tool === 'Shell') return shellAction(requiredText(input, 'command'), cwd, stringAt(input, 'working_directory'));
  if (tool === 'Write') return changeAction(cwd, file(), (before) => writtenText(before, input));
  return tool === 'Delete' ? changeAction(cwd, file(), () => undefined) : readOrOther('Read Grep Glob', tool);
};

function callIn(payload: Payload, cwd: string): Call {
  if (payload['hook_event_name'] === 'beforeShellExecution') {
    return callOf('Shell', { command: payload['command'] }, cwd, actionOf);
  }
  return callOf(requiredText(payload, 'tool_name'), requiredRecord(payload, 'tool_input'), cwd, actionOf);
}

export const protocol: HookProtocol = {
  momentOf: (payload) => momentNamedIn(EVENTS, payload),
  parse: (payload, cwd) =>
    eventOf(payload, stringsOf(payload['workspace_roots'])[0] ?? cwd, {
      host: 'cursor',
      moment: momentNamedIn(EVENTS, payload),
      session: stringAt(payload, 'conversation_id'),
      callIn: (folder) => callIn(payload, folder),
      repeated: Number(payload['loop_count']) > 0,
    }),
  recognises: (payload) => 'cursor_version' in payload,

  // Empty output is ambiguous to the host, so a pass prints an object that decides nothing.
  reply(moment, decision) {
    const { verdict, message, notice } = decision;
    const reply = (fields: object, exitCode = 0) => ({ exitCode, stdout: `${JSON.stringify(fields)}\n`, stderr: '' });
    if (moment === 'session-start' || moment === 'after-tool') return reply({ additional_context: message });
    if (verdict === 'pass' || moment === 'other') return reply({});
    const reason = reasonOf(decision);
    if (moment === 'stop') return reply({ followup_message: reason });
    if (moment === 'prompt') return reply({ continue: false, user_message: notice ?? reason });
    return reply({ permission: 'deny', agent_message: reason, user_message: notice ?? reason }, 2);
  },

  settingsPaths: (machine, projectFolders) =>
    pathsIn(
      [...pathsIn(projectFolders, '.cursor'), homePath(machine, '.cursor'), managedFolderOf(machine)],
      'hooks.json',
    ),
};
