import type { ToolUse } from '../../model/run.ts';
import { stringAt, sum } from '../../system/values.ts';
import type { HostOutput } from '../driver.ts';
import { settle, toolUse } from '../headless/tool-use.ts';
import { eventsIn, numberAt, recordAt } from '../json-values.ts';

const KINDS = {
  bash: 'shell',
  read: 'read',
  grep: 'search',
  glob: 'search',
  list: 'search',
  write: 'change',
  edit: 'change',
  apply_patch: 'change',
} as const;

function callOf(part: unknown): ToolUse {
  const call = toolUse(KINDS, stringAt(part, 'tool'), recordAt(part, 'state', 'input'));
  const error = stringAt(part, 'state', 'error');
  // A plugin refuses by throwing, which looks like any other failure.
  settle(call, { failed: error !== undefined, refused: false, output: error ?? stringAt(part, 'state', 'output') });
  return call;
}

/** Reads `run --format json`. It does not name the model. */
export function parseOutput(stdout: string): HostOutput {
  const events = eventsIn(stdout);
  const partsOf = (kind: string) => events.filter(({ type }) => type === kind).map(({ part }) => part);
  const steps = partsOf('step_finish');
  const total = (...keys: string[]) => sum(steps.map((part) => numberAt(part, ...keys) ?? 0));
  const error = events.findLast(({ type }) => type === 'error')?.['error'];
  return {
    calls: partsOf('tool_use').map(callOf),
    replies: partsOf('text').flatMap((part) => stringAt(part, 'text') ?? []),
    turns: steps.length,
    costUsd: total('cost'),
    tokens: { input: total('tokens', 'input') + total('tokens', 'cache', 'read'), output: total('tokens', 'output') },
    error: stringAt(error, 'data', 'message') ?? stringAt(error, 'name'),
  };
}
