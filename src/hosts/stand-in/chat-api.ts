import { stringAt, valueAt } from '../../system/values.ts';
import { contentText, listAt } from '../json-values.ts';
import { asText, type ModelApi } from './api.ts';
import type { Message } from './script.ts';

const ROLES: Record<string, Message['role']> = { user: 'user', tool: 'tool', assistant: 'model' };

/** OpenAI's Chat Completions API. */
export const chatApi: ModelApi = {
  serves: (pathname) => pathname === '/v1/chat/completions',

  read: (body) => ({
    tools: listAt(body, 'tools').flatMap((tool) => stringAt(tool, stringAt(tool, 'type') ?? '', 'name') ?? []),
    messages: listAt(body, 'messages').map((message) => ({
      role: ROLES[stringAt(message, 'role') ?? ''] ?? 'system',
      text: contentText(valueAt(message, 'content')),
    })),
  }),

  reply(turn, { id, body }) {
    const call = turn.kind === 'call' && { name: turn.name, arguments: asText(turn.input) };
    const message = {
      role: 'assistant',
      content: turn.kind === 'say' ? turn.text : null,
      ...(call && { tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: call }] }),
    };
    const choice = { index: 0, finish_reason: call ? 'tool_calls' : 'stop' };
    const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
    const head = { id: `chatcmpl_${id}`, created: 1, model: stringAt(body, 'model'), usage };
    if (valueAt(body, 'stream') !== true) {
      return { json: { ...head, object: 'chat.completion', choices: [{ ...choice, message }] } };
    }
    const chunk = { ...head, object: 'chat.completion.chunk', choices: [{ ...choice, delta: message }] };
    return { events: [{ data: chunk }, { data: '[DONE]' }] };
  },
};
