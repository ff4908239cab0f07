import path from 'node:path';
import { peekText } from '../../system/text.ts';
import { stringAt } from '../../system/values.ts';
import { contentText, listAt, recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import { type Emit, eventThrough, filesNamed, namesIn, type Transcripts } from '../transcript.ts';
import { userFolderOf } from './folders.ts';
import { protocol } from './protocol.ts';

const NOTICES = namesIn('info warning error');
const REFUSAL = 'Tool execution blocked: ';
const [CONTEXT_START, CONTEXT_END] = ['<hook_context>', '</hook_context>'];

function readResponse(response: Payload, emit: Emit): void {
  const error = stringAt(response, 'response', 'error');
  const output = error ?? stringAt(response, 'response', 'output') ?? '';
  const refused = error?.startsWith(REFUSAL) ?? false;
  const outcome = error !== undefined || /^Exit Code: [1-9]/m.test(output.slice(-200)) ? 'failed' : 'ran';
  emit({
    kind: 'result',
    id: stringAt(response, 'id') ?? '',
    outcome: refused ? 'refused' : outcome,
    output: output.replace(/^(?:<untrusted_context>\n)?Output: /, ''),
  });
  if (refused) emit({ kind: 'hook-message', moment: 'before-tool', text: output.slice(REFUSAL.length) });
}

function readUser(record: Payload, emit: Emit): void {
  const responses = listAt(record, 'content').map((part) => recordAt(part, 'functionResponse'));
  for (const response of responses) if ('id' in response) readResponse(response, emit);
  const text = contentText(record['content']);
  const end = text.startsWith(CONTEXT_START) ? text.indexOf(CONTEXT_END) : -1;
  if (text.startsWith('<session_context>')) emit({ kind: 'system-prompt', text });
  else if (text !== '') emit({ kind: 'prompt', text: end === -1 ? text : text.slice(end + CONTEXT_END.length).trim() });
  if (end !== -1) emit({ kind: 'hook-message', moment: 'other', text: text.slice(CONTEXT_START.length, end) });
}

export const transcripts: Transcripts = {
  files(machine) {
    const folder = userFolderOf(machine);
    return filesNamed(machine.fs, folder && path.join(folder, 'tmp'), /^session-.*\.jsonl$/, 2);
  },
  recognises: (record) => 'projectHash' in record,

  reader(emit, file, { fs }) {
    const cwd = peekText(fs, path.join(file, '..', '..', '.project_root'))?.trim();
    if (cwd) emit({ kind: 'place', cwd });
    // A message is written again each time that it changes.
    let told = new Set<unknown>();
    const isNew = (key: unknown) => told.size < told.add(key).size;
    return (record) => {
      const { type, id } = record;
      if (type === 'user') readUser(record, emit);
      if (type !== 'gemini')
        return type === 'user' || NOTICES.has(String(stringAt(type))) || '$set' in record || 'projectHash' in record;
      if (!told.has(id)) told = new Set([id]);
      const text = contentText(record['content']);
      if (text !== '' && isNew(text)) emit({ kind: 'reply', text });
      for (const call of listAt(record, 'toolCalls')) {
        const [callId = '', tool = ''] = [stringAt(call, 'id'), stringAt(call, 'name')];
        if (isNew(callId)) emit({ kind: 'call', id: callId, tool, input: recordAt(call, 'args') });
      }
      return true;
    };
  },

  eventFor: eventThrough(protocol, 'BeforeTool'),
  blindSpots: ['hooks that failed', "a Stop hook's message, unless the hook still says the same today"],
  stopsLookLikePrompts: true,
};
