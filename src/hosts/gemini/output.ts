import type { ToolUse } from '../../model/run.ts';
import { stringAt } from '../../system/values.ts';
import type { HostOutput } from '../driver.ts';
import { settle, toolUse } from '../headless/tool-use.ts';
import { eventsIn, numberAt, recordAt } from '../json-values.ts';

const KINDS = {
  run_shell_command: 'shell',
  read_file: 'read',
  read_many_files: 'read',
  grep_search: 'search',
  glob: 'search',
  list_directory: 'search',
  write_file: 'change',
  replace: 'change',
} as const;

/** Reads `--output-format stream-json`. It names no price. */
export function parseOutput(stdout: string): HostOutput {
  const events = eventsIn(stdout);
  const calls = new Map<unknown, ToolUse>();
  const replies: string[] = [];
  for (const [index, event] of events.entries()) {
    if (event['role'] === 'assistant') {
      // A reply arrives in pieces.
      const before = events[index - 1]?.['role'] === 'assistant' ? replies.pop() : '';
      replies.push(`${before}${stringAt(event, 'content') ?? ''}`);
    } else if (event['type'] === 'tool_use') {
      calls.set(event['tool_id'], toolUse(KINDS, stringAt(event, 'tool_name'), recordAt(event, 'parameters')));
    } else if (event['type'] === 'tool_result') {
      settle(calls.get(event['tool_id']), {
        failed: event['status'] !== 'success',
        refused: stringAt(event, 'error', 'type') === 'policy_violation',
        output: stringAt(event, 'error', 'message') ?? stringAt(event, 'output'),
      });
    }
  }
  const result = events.findLast(({ type }) => type === 'result');
  const used = (key: string) => numberAt(result, 'stats', key) ?? 0;
  const answered = Object.keys(recordAt(result, 'stats', 'models'))
    .sort()
    .join(', ');
  return {
    calls: [...calls.values()],
    replies,
    turns: calls.size + 1,
    tokens: result && { input: used('input_tokens'), output: used('output_tokens') },
    model:
      answered ||
      stringAt(
        events.find(({ type }) => type === 'init'),
        'model',
      ),
    error: stringAt(result, 'error', 'message'),
  };
}
