import { once } from 'node:events';
import http from 'node:http';
import { text as readBody } from 'node:stream/consumers';
import { parseJson } from '../../system/structured.ts';
import { numberAt } from '../json-values.ts';
import { type ApiReply, asText, type ModelApi } from './api.ts';
import type { Answer, Message, ModelRequest } from './script.ts';

export interface StandIn {
  /** Such as `http://127.0.0.1:40123`. */
  url: string;
  /** Stops serving. Throws what `answer` threw, if it did. */
  close(): void;
}

const toldIn = (messages: readonly Message[]): string =>
  messages.flatMap(({ role, text }) => (role === 'model' || text === '' ? [] : text)).join('\n');

function requestOf(api: ModelApi, body: unknown): ModelRequest {
  const { tools, messages } = api.read(body);
  const sinceModel = messages.slice(messages.findLastIndex(({ role }) => role === 'model') + 1);
  return { body, tools, messages, text: toldIn(messages), added: toldIn(sinceModel) };
}

function send(response: http.ServerResponse, reply: ApiReply, status = 200): void {
  const type = 'json' in reply ? 'application/json' : 'text/event-stream';
  response.writeHead(status, { 'content-type': type, connection: 'close' });
  if ('json' in reply) return void response.end(JSON.stringify(reply.json));
  response.end(
    reply.events.map(({ name, data }) => `${name ? `event: ${name}\n` : ''}data: ${asText(data)}\n\n`).join(''),
  );
}

function refuse(response: http.ServerResponse, status: number): void {
  const type = status === 429 ? 'rate_limit_error' : 'invalid_request_error';
  const message = `${status} ${http.STATUS_CODES[status] ?? 'Error'}`;
  send(response, { json: { type: 'error', error: { type, code: status, message } } }, status);
}

/** Serves a model API on a free loopback port. No model is behind it: `answer` decides every reply. */
export async function startStandIn(api: ModelApi, answer: (request: ModelRequest) => Answer): Promise<StandIn> {
  const errors: unknown[] = [];
  let served = 0;
  const serve = async (incoming: http.IncomingMessage, response: http.ServerResponse) => {
    const [pathname = ''] = (incoming.url ?? '').split('?');
    const { value: body } = parseJson(await readBody(incoming).catch(() => ''));
    if (!api.serves(pathname) || body === undefined) return refuse(response, 404);
    const turn = answer(requestOf(api, body));
    if (turn.kind === 'fail') return refuse(response, turn.status);
    return send(response, api.reply(turn, { id: String(++served), pathname, body }));
  };
  const server = http.createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      errors.push(error);
      refuse(response, 400);
    });
  });
  // As a proxy, it reaches nothing.
  server.on('connect', (_request, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${numberAt(server.address(), 'port')}`,
    close() {
      server.close().closeAllConnections();
      if (errors.length > 0) throw errors[0];
    },
  };
}
