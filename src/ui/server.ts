// The server has a few fixed routes and maps no address to a file.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { codeOf, describeError, messageOf, RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { parseJson } from '../system/structured.ts';
import { announcer } from './events.ts';
import { admit } from './guard.ts';
import { contentPolicy, pageHtml, pageJson } from './html.ts';
import { follow } from './live.ts';
import { moveActions } from './moves.ts';
import type { SnapshotOptions } from './snapshot.ts';

export interface PageServer {
  /** Holds the token. */
  url: string;
  closed: Promise<unknown>;
  close: () => void;
}

const LOOPBACK = '127.0.0.1';
const MOST_BODY_BYTES = 1024 * 1024;

const HEADERS = {
  'cache-control': 'no-store',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
}

/** Without a port, the system picks a free one. */
export async function servePage(machine: Machine, options: SnapshotOptions, port = 0): Promise<PageServer> {
  const { latest, current } = follow(machine, options);
  const { showPath } = latest().survey;
  const describe = (error: unknown) => describeError(error, showPath);
  const token = randomBytes(18).toString('base64url');
  const events = announcer(current, describe);
  const actions = moveActions(machine, current);
  const headers = { ...HEADERS, 'content-security-policy': `${contentPolicy(true)}; frame-ancestors 'none'` };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const admission = admit(request, token);
    if ('why' in admission) return send(response, admission.status, 'text/plain', admission.why);
    const { route } = admission;
    if (route === 'GET /events') return events.listen(response);
    if (route === 'GET /data') return send(response, 200, 'application/json', current().json);
    if (route === 'GET /') {
      const { json, number } = latest();
      return send(response, 200, 'text/html', pageHtml(json, number));
    }
    const action = actions.get(route.replace('POST /', ''));
    if (!action) return send(response, 404, 'text/plain', 'There is nothing at this address.');
    const fits = Number(request.headers['content-length']) <= MOST_BODY_BYTES;
    if (!fits) return send(response, 413, 'text/plain', 'A request must state its length, of at most 1 MiB.');
    return send(response, 200, 'application/json', pageJson(action(parseJson(await text(request)).value)));
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    answer(request, response).catch((error: unknown) =>
      send(response, error instanceof RuleholdError ? 409 : 500, 'text/plain', describe(error)),
    );
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    const why =
      codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${codeOf(error) ?? messageOf(error)})`;
    throw new RuleholdError(`Port ${port} ${why}.`, { remedy: 'Name another with --port, or leave --port out.' });
  });
  const address = server.address();
  return {
    url: `http://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}/${token}/`,
    closed: once(server, 'close'),
    close() {
      events.stop();
      server.close().closeAllConnections();
    },
  };
}
