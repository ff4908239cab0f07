import type { ToolUse } from '../../model/run.ts';
import { stringAt, valueAt } from '../../system/values.ts';
import type { HostOutput } from '../driver.ts';
import { settle, toolUse } from '../headless/tool-use.ts';
import { eventsIn, recordAt } from '../json-values.ts';

const KINDS = {
  bash: 'shell',
  powershell: 'shell',
  view: 'read',
  grep: 'search',
  rg: 'search',
  glob: 'search',
  create: 'change',
  edit: 'change',
  apply_patch: 'change',
} as const;

/** Reads `--output-format json`. It names no price. */
export function parseOutput(stdout: string): HostOutput {
  const events = eventsIn(stdout);
  const dataOf = (kind: string) => events.filter(({ type }) => type === kind).map(({ data }) => data);
  const calls = new Map<unknown, ToolUse>();
  for (const data of dataOf('tool.execution_start')) {
    calls.set(stringAt(data, 'toolCallId'), toolUse(KINDS, stringAt(data, 'toolName'), recordAt(data, 'arguments')));
  }
  for (const data of dataOf('tool.execution_complete')) {
    settle(calls.get(stringAt(data, 'toolCallId')), {
      failed: valueAt(data, 'success') !== true,
      refused: stringAt(data, 'error', 'code') === 'denied',
      output: stringAt(data, 'error', 'message') ?? stringAt(data, 'result', 'content'),
    });
  }
  const messages = dataOf('assistant.message');
  return {
    calls: [...calls.values()],
    replies: messages.flatMap((data) => stringAt(data, 'content') || []),
    turns: messages.length,
    model: stringAt(messages.at(-1), 'model'),
    error: stringAt(dataOf('session.error').at(-1), 'message'),
  };
}
