import type { ServerResponse } from 'node:http';
import type { Revision } from './live.ts';

const SHORTEST_PAUSE_MS = 300;
/** Looking for changes takes at most about a tenth of the time, however large the repository. */
const PAUSE_FACTOR = 10;
const LONGEST_PAUSE_MS = 5000;

export interface Announcer {
  listen: (response: ServerResponse) => void;
  stop: () => void;
}

/** Tells open pages of each new revision, or of why there is none. It looks only while a page is open. */
export function announcer(current: () => Revision, describe: (error: unknown) => string): Announcer {
  const listeners = new Map<ServerResponse, string>();
  let timer: NodeJS.Timeout | undefined;

  const news = (): object => {
    try {
      return { revision: current().number };
    } catch (error) {
      return { error: describe(error) };
    }
  };
  const look = () => {
    if (listeners.size === 0) return;
    const start = performance.now();
    const message = `data: ${JSON.stringify(news())}\n\n`;
    for (const [response, last] of listeners) {
      if (message !== last) response.write(message);
      listeners.set(response, message);
    }
    const pause = Math.max(SHORTEST_PAUSE_MS, (performance.now() - start) * PAUSE_FACTOR);
    timer = setTimeout(look, Math.min(pause, LONGEST_PAUSE_MS));
  };

  return {
    listen(response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      listeners.set(response, '');
      response.on('close', () => listeners.delete(response));
      clearTimeout(timer);
      timer = setTimeout(look);
    },
    stop: () => clearTimeout(timer),
  };
}
