import { eitherOf, sliced, type Traced, unescaped } from './traced.ts';

/** The fields of a hook's JSON reply that some host hands to the agent. */
export const FOR_AGENT = /^(?:reason|permissionDecisionReason|additional_?context|followup_message|agent_?message)$/i;

/** Those that the host acts on, or shows to the person alone. */
export const NOT_FOR_AGENT =
  /^(?:systemMessage|stopReason|user_?message|decision|permission(?:Decision)?|hookEventName|continue|suppressOutput)$/i;

const FIELD = /"(\w+)"\s*:\s*"((?:[^"\\]|\\[^])*)"/dg;

/** What the agent gets of printed text that is a JSON reply. Other text stays as it is. */
export function withReplyRead(printed: Traced): Traced {
  if (!/^\s*\{\s*"\w+"\s*:/m.test(printed.text)) return printed;
  const fields = [...printed.text.matchAll(FIELD)].flatMap(({ 1: key = '', indices }) => {
    const [start = 0, end] = indices?.[2] ?? [];
    return FOR_AGENT.test(key) ? unescaped(sliced(printed, start, end)) : [];
  });
  return { ...eitherOf(fields), isReply: true };
}
