import path from 'node:path';
import { isRecord, stringAt, valueAt } from '../../system/values.ts';
import { type Events, momentIn } from '../hooks/payload.ts';
import { numberAt, recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import { type Emit, eventThrough, filesNamed, type LineReader, type Transcripts } from '../transcript.ts';
import { userFolderOf } from './folders.ts';
import { protocol } from './protocol.ts';

const EVENTS: Events = {
  sessionStart: 'session-start',
  userPromptSubmitted: 'prompt',
  preToolUse: 'before-tool',
  postToolUse: 'after-tool',
  agentStop: 'stop',
  subagentStop: 'stop',
};
const KNOWN = /^(?:abort$|(?:session|user|system|assistant|tool|hook|subagent|skill|permission)\.)/;
const REFUSAL = 'Denied by preToolUse hook: ';

function readFailure(data: Payload, call: string | undefined, emit: Emit): void {
  const error = stringAt(data, 'error', 'message');
  if (error === undefined) return;
  const command = /^HookTimeoutError: [^:]*: (.*)/s.exec(error)?.[1];
  const [, code, said = ''] = /with code (\d+)(?:\nStderr: (.*))?/s.exec(error) ?? [];
  const exited = code === undefined ? 'failed' : `exited ${code}`;
  const moment = momentIn(EVENTS, stringAt(data, 'hookType') ?? '');
  emit({ kind: 'hook-failure', moment, command, call, said, why: command === undefined ? exited : 'timed out' });
}

function readResult(data: Payload, emit: Emit): void {
  const output = stringAt(data, 'error', 'message') ?? stringAt(data, 'result', 'content') ?? '';
  const outcome = data['success'] === true && !numberAt(data, 'shellExecution', 'exitCode') ? 'ran' : 'failed';
  const refused = valueAt(data, 'error', 'code') === 'denied';
  emit({ kind: 'result', id: stringAt(data, 'toolCallId') ?? '', outcome: refused ? 'refused' : outcome, output });
  if (refused && output.startsWith(REFUSAL)) {
    emit({ kind: 'hook-message', moment: 'before-tool', text: output.slice(REFUSAL.length) });
  }
}

function readSystemPrompt(text: string, emit: Emit): void {
  emit({ kind: 'system-prompt', text });
  for (const part of text.split('<custom_instruction>\n').slice(1)) {
    emit({ kind: 'instructions', text: part.split('</custom_instruction>', 1).join('') });
  }
}

function reader(emit: Emit): LineReader {
  let lastCall: string | undefined;
  // The host sends a Stop hook's reason on as a message of the user's.
  let stopReason: string | undefined;
  return (record) => {
    const type = stringAt(record, 'type') ?? '';
    const data = recordAt(record, 'data');
    const text = stringAt(data, 'content') ?? '';
    const cwd = type.startsWith('session.') ? stringAt(data, 'context', 'cwd') : undefined;
    if (cwd !== undefined) emit({ kind: 'place', cwd, branch: stringAt(data, 'context', 'branch') });
    if (type === 'system.message') readSystemPrompt(text, emit);
    if (type === 'user.message' && text !== stopReason) emit({ kind: 'prompt', text });
    if (type === 'assistant.message' && text !== '') emit({ kind: 'reply', text });
    if (type === 'tool.execution_complete') readResult(data, emit);
    if (type === 'tool.execution_start') {
      lastCall = stringAt(data, 'toolCallId') ?? '';
      const input = isRecord(data['arguments']) ? data['arguments'] : { input: data['arguments'] };
      emit({ kind: 'call', id: lastCall, tool: stringAt(data, 'toolName') ?? '', input });
    }
    if (type === 'hook.end') {
      readFailure(data, lastCall, emit);
      const moment = momentIn(EVENTS, stringAt(data, 'hookType') ?? '');
      stopReason = valueAt(data, 'output', 'decision') === 'block' ? stringAt(data, 'output', 'reason') : stopReason;
      const said = stringAt(
        data,
        'output',
        valueAt(data, 'output', 'decision') === 'block' ? 'reason' : 'additionalContext',
      );
      if (said !== undefined) emit({ kind: 'hook-message', moment, text: said });
    }
    return KNOWN.test(type);
  };
}

export const transcripts: Transcripts = {
  files(machine) {
    const folder = userFolderOf(machine);
    return filesNamed(machine.fs, folder && path.join(folder, 'session-state'), /^events\.jsonl$/, 1);
  },
  recognises: (record) => 'data' in record && 'parentId' in record,
  reader,
  eventFor: eventThrough(protocol, 'PreToolUse'),
  blindSpots: [],
};
