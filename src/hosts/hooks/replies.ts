import type { Decision } from '../../model/call.ts';
import type { Moment } from '../../model/hook.ts';
import type { HookReply } from '../protocol.ts';
import { COMMON_EVENTS, eventAt } from './events.ts';

/** Prints the fields that are set, or nothing if none is. */
export function jsonReply(fields: object, exitCode = 0, stderr = ''): HookReply {
  const json = JSON.stringify(fields);
  return { exitCode, stdout: json === '{}' ? '' : `${json}\n`, stderr };
}

/** Some hosts ignore a refusal that gives no reason. */
export const reasonOf = ({ message }: Decision): string => message?.trim() || 'Refused by rulehold.';

/** The field that adds text to the model's context, in the hosts that follow Claude Code's shape. */
export const contextField = (hookEventName: string | undefined, additionalContext: string | undefined): object =>
  hookEventName && additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};

export const permissionField = (permissionDecision: string, permissionDecisionReason: string): object => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

/** Any reply but the refusal of a tool call, in the hosts that follow Claude Code's shape. */
export function commonReply(moment: Moment, decision: Decision): HookReply {
  const { verdict, message, notice: systemMessage } = decision;
  if (verdict === 'pass' || moment === 'session-start' || moment === 'other') {
    const event = moment === 'stop' ? undefined : eventAt(COMMON_EVENTS, moment);
    return jsonReply({ ...contextField(event, message), systemMessage });
  }
  // Not exit 2: at a stop, Claude Code ignores that if the reason happens to say "No such file or directory".
  return jsonReply({ decision: 'block', reason: reasonOf(decision), systemMessage });
}
