import path from 'node:path';
import type { Moment } from '../../model/hook.ts';
import { stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { momentIn } from '../hooks/payload.ts';
import { contentText, listAt, numberAt, recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import { type Emit, eventThrough, filesNamed, type LineReader, namesIn, type Transcripts } from '../transcript.ts';
import { userFolderOf } from './folders.ts';
import { protocol } from './protocol.ts';

// The last line holds those of older versions.
const BOOKKEEPING = namesIn(`system api-request api-request-blob api-request-route api-request-shape atis-latch
  call-started cost-state last-prompt queue-operation tools-used
  summary progress file-history-snapshot custom-title ai-title tag agent-name permission-mode pr-link`);

const STOP_FEEDBACK = /^(?:Subagent)?Stop hook feedback:\n/;
const REFUSAL = /^PreToolUse:\S+ hook error: /;

const momentOf = (event = ''): Moment => (event === 'SubagentStop' ? 'stop' : momentIn(COMMON_EVENTS, event));

/** What a hook printed before it exited 2 comes after its command, in brackets. A reason in JSON comes alone. */
function emitMessage(emit: Emit, moment: Moment, said: string, known?: string): void {
  const end = said.startsWith('[')
    ? said.indexOf(']: ', known !== undefined && said.startsWith(known, 1) ? known.length : 0)
    : -1;
  const [command, text] = end === -1 ? [known, said] : [known ?? said.slice(1, end), said.slice(end + 3)];
  emit({ kind: 'hook-message', moment, command, text: text.trim() });
}

function readHook(attachment: Payload, emit: Emit): void {
  const moment = momentOf(stringAt(attachment, 'hookEvent'));
  const command = stringAt(attachment, 'command') ?? stringAt(attachment, 'blockingError', 'command');
  const fail = (why: string, said = '') =>
    emit({ kind: 'hook-failure', moment, command, why, said, call: stringAt(attachment, 'toolUseID') });
  const type = attachment['type'];
  if (type === 'hook_blocking_error') {
    emitMessage(emit, moment, stringAt(attachment, 'blockingError', 'blockingError') ?? '', command);
  } else if (
    type === 'hook_additional_context' ||
    (type === 'hook_success' && (moment === 'prompt' || moment === 'session-start'))
  ) {
    for (const text of stringsOf(attachment['content'])) emit({ kind: 'hook-message', moment, command, text });
  } else if (type === 'hook_non_blocking_error') {
    const code = numberAt(attachment, 'exitCode');
    fail(
      code ? `exited ${code}` : 'failed',
      stringAt(attachment, 'stderr')?.replace(/^Failed with non-blocking status code: /, ''),
    );
  } else if (type === 'hook_cancelled' && attachment['timedOut'] === true) {
    fail('timed out');
  }
}

function readAttachment(attachment: Payload, emit: Emit): void {
  const type = stringAt(attachment, 'type') ?? '';
  if (type.startsWith('hook_')) readHook(attachment, emit);
  if (type === 'prompt_snapshot') {
    for (const text of stringsOf(attachment['systemPrompt'])) emit({ kind: 'system-prompt', text });
  }
  if (type !== 'instructions' && type !== 'nested_memory') return;
  for (const sent of type === 'instructions' ? listAt(attachment, 'files') : [attachment['content']]) {
    emit({ kind: 'instructions', file: stringAt(sent, 'path'), text: stringAt(sent, 'content') ?? '' });
  }
}

function readUser(record: Payload, emit: Emit): void {
  const content = valueAt(record, 'message', 'content');
  const results = listAt(content).filter((block) => valueAt(block, 'type') === 'tool_result');
  for (const block of results) {
    const output = contentText(valueAt(block, 'content'));
    const failed = valueAt(block, 'is_error') === true;
    const byHook = failed && REFUSAL.test(output);
    const refused = byHook || (failed && valueAt(record, 'permissionDecision', 'decision') === 'reject');
    const outcome = failed ? 'failed' : 'ran';
    emit({ kind: 'result', id: stringAt(block, 'tool_use_id') ?? '', outcome: refused ? 'refused' : outcome, output });
    if (byHook) emitMessage(emit, 'before-tool', output.replace(REFUSAL, ''));
  }
  if (results.length > 0) return;
  const text = contentText(content);
  if (STOP_FEEDBACK.test(text)) emitMessage(emit, 'stop', text.replace(STOP_FEEDBACK, ''));
  else if (record['isMeta'] !== true && record['isCompactSummary'] !== true) emit({ kind: 'prompt', text });
}

function readAssistant(record: Payload, emit: Emit): void {
  for (const block of listAt(record, 'message', 'content')) {
    const type = valueAt(block, 'type');
    if (type === 'text') emit({ kind: 'reply', text: stringAt(block, 'text') ?? '' });
    if (type !== 'tool_use') continue;
    const [id = '', tool = ''] = [stringAt(block, 'id'), stringAt(block, 'name')];
    emit({ kind: 'call', id, tool, input: recordAt(block, 'input') });
  }
}

function reader(emit: Emit): LineReader {
  let [lastCwd, lastBranch]: unknown[] = [];
  return (record) => {
    const { type, cwd, gitBranch } = record;
    if (typeof cwd === 'string' && (cwd !== lastCwd || gitBranch !== lastBranch)) {
      [lastCwd, lastBranch] = [cwd, gitBranch];
      emit({ kind: 'place', cwd, branch: stringAt(gitBranch) || undefined });
    }
    if (type === 'user') readUser(record, emit);
    else if (type === 'assistant') readAssistant(record, emit);
    else if (type === 'attachment') readAttachment(recordAt(record, 'attachment'), emit);
    else return typeof type === 'string' && BOOKKEEPING.has(type);
    return true;
  };
}

export const transcripts: Transcripts = {
  // A subagent's is in SESSION/subagents/.
  files(machine) {
    const folder = userFolderOf(machine);
    return filesNamed(machine.fs, folder && path.join(folder, 'projects'), /\.jsonl$/, 3);
  },
  recognises: (record) => 'sessionId' in record && 'type' in record,
  reader,
  eventFor: eventThrough(protocol, 'PreToolUse'),
  blindSpots: [],
};
