import type { Decision } from '../../model/call.ts';
import type { HookReply } from '../protocol.ts';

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
