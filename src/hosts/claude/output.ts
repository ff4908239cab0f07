import type { ToolUse } from '../../model/run.ts';
import { stringAt, stringsOf, valueAt } from '../../system/values.ts';
import type { HostOutput } from '../driver.ts';
import { settle, toolUse } from '../headless/tool-use.ts';
import { contentText, eventsIn, listAt, numberAt, recordAt } from '../json-values.ts';

const KINDS = {
  Bash: 'shell',
  Monitor: 'shell',
  Read: 'read',
  Grep: 'search',
  Glob: 'search',
  Write: 'change',
  Edit: 'change',
  NotebookEdit: 'change',
} as const;

function errorOf(result: unknown): string | undefined {
  if (valueAt(result, 'is_error') !== true) return undefined;
  return (
    stringAt(result, 'result') ?? stringsOf(valueAt(result, 'errors'))[0] ?? stringAt(result, 'subtype') ?? 'error'
  );
}

/** Reads `--output-format stream-json`. */
export function parseOutput(stdout: string): HostOutput {
  const events = eventsIn(stdout);
  const result = events.findLast(({ type }) => type === 'result');
  const denied = new Set(listAt(result, 'permission_denials').map((denial) => stringAt(denial, 'tool_use_id')));
  const calls = new Map<string | undefined, ToolUse>();
  const replies: string[] = [];
  for (const event of events) {
    const isOwnReply = event['type'] === 'assistant' && !event['parent_tool_use_id'] && !event['error'];
    const refusedHere = listAt(event, 'tool_result_meta').some((meta) => valueAt(meta, 'refused_by'));
    for (const block of listAt(event, 'message', 'content')) {
      const type = stringAt(block, 'type');
      if (type === 'text' && isOwnReply) replies.push(stringAt(block, 'text') ?? '');
      if (type === 'tool_use') {
        calls.set(stringAt(block, 'id'), toolUse(KINDS, stringAt(block, 'name'), recordAt(block, 'input')));
      }
      if (type !== 'tool_result') continue;
      const id = stringAt(block, 'tool_use_id');
      settle(calls.get(id), {
        failed: valueAt(block, 'is_error') === true,
        refused: refusedHere || denied.has(id),
        output: contentText(valueAt(block, 'content')),
      });
    }
  }
  const used = (key: string) => numberAt(result, 'usage', key) ?? 0;
  const input = used('input_tokens') + used('cache_creation_input_tokens') + used('cache_read_input_tokens');
  return {
    calls: [...calls.values()],
    replies,
    turns: numberAt(result, 'num_turns') ?? calls.size + 1,
    costUsd: numberAt(result, 'total_cost_usd'),
    tokens: result && { input, output: used('output_tokens') },
    model: stringAt(
      events.find(({ subtype }) => subtype === 'init'),
      'model',
    ),
    error: errorOf(result),
  };
}
