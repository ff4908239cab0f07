import type { ToolUse } from '../../model/run.ts';
import { stringAt } from '../../system/values.ts';

const FILE_KEYS = ['file_path', 'filePath', 'notebook_path', 'path', 'dir_path'];

/** A call that has no result yet. `kinds` sorts the host's tools; the hosts' argument names differ too little to need a table. */
export function toolUse(
  kinds: Readonly<Record<string, ToolUse['kind']>>,
  tool: string | undefined = '',
  input: Record<string, unknown> = {},
): ToolUse {
  const kind = (Object.hasOwn(kinds, tool) && kinds[tool]) || 'other';
  const files = FILE_KEYS.flatMap((key) => stringAt(input, key) ?? []);
  const command = kind === 'shell' ? stringAt(input, 'command') : undefined;
  return { tool, kind, input, ...(command !== undefined && { command }), files, outcome: 'unfinished', output: '' };
}

export function settle(call: ToolUse | undefined, how: { failed: boolean; refused: boolean; output?: string }): void {
  if (!call) return;
  const failure = how.refused ? 'refused' : 'failed';
  call.outcome = how.failed || how.refused ? failure : 'ran';
  call.output = how.output ?? '';
}
