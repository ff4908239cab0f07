import type { Call } from '../../model/call.ts';
import type { Moment } from '../../model/hook.ts';
import { RuleholdError } from '../../system/errors.ts';
import { isRecord, stringAt } from '../../system/values.ts';
import { changeAction, readOrOther, shellAction } from '../hooks/actions.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { patchAction } from '../hooks/patch.ts';
import { type ActionOf, callOf, eventOf, momentNamedIn, requiredText } from '../hooks/payload.ts';
import { pathsIn } from '../hooks/places.ts';
import { replaceText } from '../hooks/replace.ts';
import { jsonReply, reasonOf } from '../hooks/replies.ts';
import type { HookProtocol, Payload } from '../protocol.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';

const HARMLESS = `view rg grep glob read_bash list_bash read_powershell list_powershell read_agent list_agents skill
  web_fetch web_search ask_user report_intent update_todo fetch_copilot_cli_documentation task_complete
  Read Grep Glob WebFetch WebSearch AskUserQuestion TodoWrite`;

// A hook under one of Claude Code's event names gets that host's tool names, with Copilot's own argument names.
const actionOf: ActionOf = (tool, input, cwd) => {
  const text = (key: string) => requiredText(input, key);
  switch (tool) {
    case 'bash':
    case 'powershell':
    case 'Bash':
      return shellAction(text('command'), cwd);
    case 'create':
    case 'Write':
      return changeAction(cwd, text('path'), () => text('file_text'));
    case 'apply_patch':
    case 'edit':
    case 'Edit':
      if ('input' in input) return patchAction(text('input'), cwd);
      return changeAction(cwd, text('path'), (before) =>
        replaceText(before, { from: text('old_str'), to: stringAt(input, 'new_str') ?? '', all: false }),
      );
    default:
      return readOrOther(HARMLESS, tool);
  }
};

/** A patch arrives as bare text. Older versions sent the arguments of every tool as JSON inside a string. */
function argumentsOf(sent: unknown): Payload {
  if (isRecord(sent)) return sent;
  if (typeof sent !== 'string') throw new RuleholdError("The hook's payload has no arguments for the tool.");
  try {
    const parsed: unknown = JSON.parse(sent);
    return isRecord(parsed) ? parsed : { input: sent };
  } catch {
    return { input: sent };
  }
}

function callIn(payload: Payload, cwd: string): Call {
  const [name, input] = 'toolName' in payload ? ['toolName', 'toolArgs'] : ['tool_name', 'tool_input'];
  return callOf(requiredText(payload, name), argumentsOf(payload[input]), cwd, actionOf);
}

/** The host's own payloads name no event, so the first of these fields that is present tells it. */
const TELLING_FIELDS: [string, Moment][] = [
  ['toolResult', 'after-tool'],
  ['toolName', 'before-tool'],
  ['stopReason', 'stop'],
  ['prompt', 'prompt'],
  ['source', 'session-start'],
  ['sessionId', 'other'],
];

const momentOf = (payload: Payload): Moment | undefined =>
  momentNamedIn(COMMON_EVENTS, payload) ?? TELLING_FIELDS.find(([field]) => field in payload)?.[1];

export const protocol: HookProtocol = {
  momentOf,
  parse: (payload, cwd) =>
    eventOf(payload, cwd, {
      host: 'copilot',
      moment: momentOf(payload),
      session: stringAt(payload, 'sessionId') ?? stringAt(payload, 'session_id'),
      callIn: (folder) => callIn(payload, folder),
    }),

  // Claude Code sends no time. The other two fields keep its tool calls its own, should it ever start to.
  recognises: (payload) => 'timestamp' in payload && !('tool_use_id' in payload) && !('permission_mode' in payload),

  // Top-level fields are understood under both styles of event name. Exit 2 would hide the reason from the model.
  reply(moment, decision) {
    const { verdict, message, notice } = decision;
    const reply = (fields: object) => jsonReply(fields, 0, notice === undefined ? '' : `${notice}\n`);
    if (verdict !== 'pass' && moment === 'before-tool') {
      return reply({ permissionDecision: 'deny', permissionDecisionReason: reasonOf(decision) });
    }
    if (moment === 'stop') return reply(verdict === 'pass' ? {} : { decision: 'block', reason: reasonOf(decision) });
    return reply({ additionalContext: message });
  },

  settingsPaths: (machine, projectFolders) => [
    ...pathsIn(projectFolders, '.github/hooks', '.github/copilot/settings.json', '.github/copilot/settings.local.json'),
    ...pathsIn([userFolderOf(machine)], 'hooks', 'settings.json', 'config.json'),
    managedFolderOf(machine),
  ],
};
