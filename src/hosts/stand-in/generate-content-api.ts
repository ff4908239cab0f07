import { stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { contentText, listAt, recordAt } from '../json-values.ts';
import type { ModelApi } from './api.ts';
import type { Message } from './script.ts';

function messagesOf(content: unknown): Message[] {
  const parts = listAt(content, 'parts');
  if (stringAt(content, 'role') === 'model') return [{ role: 'model', text: contentText(parts) }];
  return parts.map((part) => {
    const text = stringAt(part, 'text');
    if (text !== undefined) return { role: 'user', text };
    return { role: 'tool', text: stringsOf(Object.values(recordAt(part, 'functionResponse', 'response'))).join('\n') };
  });
}

/** Google's generateContent API. */
export const generateContentApi: ModelApi = {
  serves: (pathname) => /:(streamGenerateContent|generateContent)$/.test(pathname),

  read: (body) => ({
    tools: listAt(body, 'tools')
      .flatMap((group) => listAt(group, 'functionDeclarations'))
      .flatMap((tool) => stringAt(tool, 'name') ?? []),
    messages: [
      { role: 'system', text: contentText(valueAt(body, 'systemInstruction', 'parts')) },
      ...listAt(body, 'contents').flatMap(messagesOf),
    ],
  }),

  reply(turn, { pathname }) {
    const part = turn.kind === 'say' ? { text: turn.text } : { functionCall: { name: turn.name, args: turn.input } };
    const data = {
      candidates: [{ index: 0, finishReason: 'STOP', content: { role: 'model', parts: [part] } }],
      usageMetadata: { promptTokenCount: 0, candidatesTokenCount: 0, totalTokenCount: 0 },
    };
    return pathname.endsWith(':streamGenerateContent') ? { events: [{ data }] } : { json: data };
  },
};
