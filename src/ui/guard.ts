import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export type Admission = { route: string } | { status: number; why: string };

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Lets in only the page that this server gave out. The route is the path after the token. */
export function admit({ method, url = '', headers, socket }: IncomingMessage, token: string): Admission {
  const { host = '', origin } = headers;
  const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  // A site whose name was pointed at 127.0.0.1 still sends its own name.
  if (host !== `127.0.0.1${port}` && host !== `localhost${port}`) return { status: 403, why: 'The Host is not mine.' };
  const mayLackOrigin = method === 'GET' && origin === undefined;
  if (!mayLackOrigin && origin !== `http://${host}`) return { status: 403, why: 'The Origin is not mine.' };
  const [, given = '', ...rest] = url.split('?', 1).join('').split('/');
  if (!isToken(given, token)) return { status: 403, why: 'Open the address that `rulehold ui` printed.' };
  return { route: `${method} /${rest.join('/')}` };
}
