import path from 'node:path';
import { parseJson } from '../../system/structured.ts';
import { isRecord, stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { contentText, listAt, recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import { type Emit, eventThrough, filesNamed, type LineReader, namesIn, type Transcripts } from '../transcript.ts';
import { userFolderOf } from './folders.ts';
import { protocol } from './protocol.ts';
import { callIn, scriptedCallIn } from './transcript-calls.ts';

const BOOKKEEPING = namesIn('token_usage_record compacted');
const REFUSAL = /^(?:Script error:\n)?[\w ]{1,20} blocked by PreToolUse hook: /;
const FAILED = /^(?:Process exited with code|Exit code:) -?[1-9]/m;
const STOP_MESSAGE = /^<hook_prompt\b[^>]*>(.*)<\/hook_prompt>$/s;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

const unescaped = (text: string): string =>
  text.replace(/&(lt|gt|amp|quot|apos);/g, (entity, name: string) => ENTITIES[name] ?? entity);

function readMessage(item: Payload, emit: Emit): void {
  const kinds = stringsOf(valueAt(item, 'internal_chat_message_metadata_passthrough', 'content_item_kinds'));
  for (const [index, part] of listAt(item, 'content').entries()) {
    const text = stringAt(part, 'text') ?? '';
    const fromStop = STOP_MESSAGE.exec(text)?.[1];
    if (item['role'] === 'assistant') emit({ kind: 'reply', text });
    else if (fromStop !== undefined) emit({ kind: 'hook-message', moment: 'stop', text: unescaped(fromStop) });
    else if (kinds[index] === 'hooks.additional_context') emit({ kind: 'hook-message', moment: 'other', text });
    else if (item['role'] !== 'user') emit({ kind: 'system-prompt', text });
    // The host adds blocks of its own in the user's name.
    else if (kinds[index] === 'user.text' || !/^(?:<\w+>|# AGENTS\.md)/.test(text)) emit({ kind: 'prompt', text });
  }
}

function readOutput(item: Payload, emit: Emit): void {
  const output = contentText(item['output']);
  // A script's output ends with the error that stopped it.
  const last = stringAt(listAt(item, 'output').at(-1), 'text') ?? output;
  const refused = REFUSAL.test(last);
  const outcome = FAILED.test(output.slice(0, 200)) ? 'failed' : 'ran';
  emit({ kind: 'result', id: stringAt(item, 'call_id') ?? '', outcome: refused ? 'refused' : outcome, output });
  if (refused) emit({ kind: 'hook-message', moment: 'before-tool', text: last.replace(REFUSAL, '') });
}

function readItem(item: Payload, emit: Emit): void {
  const { type } = item;
  if (type === 'message') readMessage(item, emit);
  if (type === 'function_call_output' || type === 'custom_tool_call_output') readOutput(item, emit);
  if (type !== 'function_call' && type !== 'custom_tool_call') return;
  const written = stringAt(item, 'arguments');
  const input = written === undefined ? { command: item['input'] } : parseJson(written).value;
  const call = callIn(item, isRecord(input) ? input : {});
  if (call) emit({ kind: 'call', ...call });
}

function reader(emit: Emit): LineReader {
  return (record) => {
    const { type } = record;
    const payload = recordAt(record, 'payload');
    if (type === 'response_item') {
      readItem(payload, emit);
    } else if (type === 'event_msg') {
      for (const event of payload['type'] === 'item_completed' ? scriptedCallIn(recordAt(payload, 'item')) : [])
        emit(event);
    } else if (type === 'session_meta' || type === 'turn_context') {
      const cwd = stringAt(payload, 'cwd');
      if (cwd !== undefined) emit({ kind: 'place', cwd, branch: stringAt(payload, 'git', 'branch') });
    } else if (type === 'world_state') {
      const text = stringAt(payload, 'state', 'agents_md', 'text');
      const folder = stringAt(payload, 'state', 'agents_md', 'directory');
      if (text !== undefined) emit({ kind: 'instructions', text, file: folder && path.join(folder, 'AGENTS.md') });
    } else {
      return typeof type === 'string' && BOOKKEEPING.has(type);
    }
    return true;
  };
}

export const transcripts: Transcripts = {
  files(machine) {
    const folder = userFolderOf(machine);
    return ['sessions', 'archived_sessions'].flatMap((name) =>
      filesNamed(machine.fs, folder && path.join(folder, name), /^rollout-.*\.jsonl$/, 3),
    );
  },
  recognises: (record) => 'payload' in record && 'type' in record,
  reader,
  eventFor: eventThrough(protocol, 'PreToolUse'),
  blindSpots: ['hooks that failed', 'what hooks said after a call', "a script's refused calls and its MCP calls"],
};
