import { stringAt, valueAt } from '../../system/values.ts';
import { contentText, listAt } from '../json-values.ts';
import type { ModelApi, Turn } from './api.ts';
import type { Message } from './script.ts';

function messageOf(item: unknown): Message {
  if (stringAt(item, 'type')?.endsWith('_output')) return { role: 'tool', text: contentText(valueAt(item, 'output')) };
  const [role, text] = [stringAt(item, 'role'), contentText(valueAt(item, 'content'))];
  if (role === undefined || role === 'assistant') return { role: 'model', text };
  return { role: role === 'user' ? role : 'system', text };
}

function itemOf(turn: Turn, id: string): object {
  if (turn.kind === 'say') {
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: turn.text }] };
  }
  const call = { call_id: `call_${id}`, name: turn.name };
  return typeof turn.input === 'string'
    ? { type: 'custom_tool_call', ...call, input: turn.input }
    : { type: 'function_call', ...call, arguments: JSON.stringify(turn.input) };
}

/** OpenAI's Responses API. */
export const responsesApi: ModelApi = {
  serves: (pathname) => pathname === '/v1/responses',

  read: (body) => ({
    tools: listAt(body, 'tools').flatMap((tool) => stringAt(tool, 'name') ?? stringAt(tool, 'type') ?? []),
    messages: [{ role: 'system', text: stringAt(body, 'instructions') ?? '' }, ...listAt(body, 'input').map(messageOf)],
  }),

  reply(turn, { id }) {
    const response = { id: `resp_${id}`, usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 } };
    const events = [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item: itemOf(turn, id) },
      { type: 'response.completed', response },
    ];
    return { events: events.map((data) => ({ name: data.type, data })) };
  },
};
