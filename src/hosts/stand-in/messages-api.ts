import { stringAt, valueAt } from '../../system/values.ts';
import { contentText, listAt } from '../json-values.ts';
import { asText, type ModelApi } from './api.ts';
import type { Message } from './script.ts';

function messagesOf(message: unknown): Message[] {
  const [role, content] = [stringAt(message, 'role'), valueAt(message, 'content')];
  if (role === 'assistant') return [{ role: 'model', text: contentText(content) }];
  const blocks = typeof content === 'string' ? [{ text: content }] : listAt(content);
  return blocks.map((block) =>
    stringAt(block, 'type') === 'tool_result'
      ? { role: 'tool', text: contentText(valueAt(block, 'content')) }
      : { role: role === 'system' ? role : 'user', text: stringAt(block, 'text') ?? '' },
  );
}

/** Anthropic's Messages API. */
export const messagesApi: ModelApi = {
  serves: (pathname) => pathname === '/v1/messages',

  read: (body) => ({
    tools: listAt(body, 'tools').flatMap((tool) => stringAt(tool, 'name') ?? []),
    messages: [
      { role: 'system', text: contentText(valueAt(body, 'system')) },
      ...listAt(body, 'messages').flatMap(messagesOf),
    ],
  }),

  reply(turn, { id, body }) {
    const usage = { input_tokens: 0, output_tokens: 0 };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: stringAt(body, 'model'), usage };
    const { empty, delta, reason } =
      turn.kind === 'say'
        ? { empty: { type: 'text', text: '' }, delta: { type: 'text_delta', text: turn.text }, reason: 'end_turn' }
        : {
            empty: { type: 'tool_use', id: `toolu_${id}`, name: turn.name, input: {} },
            delta: { type: 'input_json_delta', partial_json: asText(turn.input) },
            reason: 'tool_use',
          };
    const events = [
      { type: 'message_start', message: { ...message, content: [] } },
      { type: 'content_block_start', index: 0, content_block: empty },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reason }, usage },
      { type: 'message_stop' },
    ];
    return { events: events.map((data) => ({ name: data.type, data })) };
  },
};
