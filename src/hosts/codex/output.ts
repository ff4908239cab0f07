import type { ToolUse } from '../../model/run.ts';
import { stringAt } from '../../system/values.ts';
import type { HostOutput } from '../driver.ts';
import { settle, toolUse } from '../headless/tool-use.ts';
import { eventsIn, listAt, numberAt, recordAt } from '../json-values.ts';

const KINDS = {
  command_execution: 'shell',
  file_change: 'change',
  mcp_tool_call: 'other',
  web_search: 'other',
} as const;

function callOf(item: Record<string, unknown>): ToolUse {
  const { type, status, aggregated_output: output, id: _id, exit_code: _code, ...input } = item;
  const call = toolUse(KINDS, String(type), input);
  call.files = listAt(item, 'changes').flatMap((change) => stringAt(change, 'path') ?? []);
  if (status === 'in_progress') return call;
  settle(call, { failed: status === 'failed', refused: status === 'declined', output: stringAt(output) });
  return call;
}

/** Reads `exec --json`. It names neither the model nor a price, and has no event for a call that a hook refused. */
export function parseOutput(stdout: string): HostOutput {
  const events = eventsIn(stdout);
  const latest = new Map(events.map((event) => [stringAt(event, 'item', 'id'), recordAt(event, 'item')]));
  const items = [...latest.values()];
  const calls = items.filter(({ type }) => Object.hasOwn(KINDS, String(type))).map(callOf);
  const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
  const [input, output] = [numberAt(end, 'usage', 'input_tokens'), numberAt(end, 'usage', 'output_tokens') ?? 0];
  return {
    calls,
    replies: items.flatMap((item) => (item['type'] === 'agent_message' ? (stringAt(item, 'text') ?? []) : [])),
    turns: calls.length + 1,
    tokens: input === undefined ? undefined : { input, output },
    error: stringAt(end, 'error', 'message'),
  };
}
