import { useEffect, useState } from 'preact/hooks';
import type { MovePreview, MoveRequest, PageData } from './data.ts';

/** A move that this page has made. */
export interface Moved {
  id: string;
  summary: string;
}

export interface Server {
  isConnected: boolean;
  /** Why the page could not be brought up to date. */
  problem?: string;
  preview: (request: MoveRequest) => Promise<MovePreview>;
  apply: (move: Moved) => Promise<void>;
  moved?: Moved;
  undo: (move: Moved) => Promise<void>;
  dismiss: () => void;
}

/** Addresses are relative, so that each carries the token in the page's own. Rejects with a sentence. */
async function ask<Answer>(route: string, body?: object): Promise<Answer> {
  const request = body && { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(route, request).catch(() => {
    throw new Error('The server has stopped. Run `rulehold ui` again.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const sentenceOf = (error: unknown): string => (error instanceof Error ? error.message : 'It did not work.');

/** Keeps the data as it is on disk. Without a `revision` there is no server, and it stays as it came. */
export function useServer(first: PageData, revision: number | undefined): [PageData, Server | undefined] {
  const [data, setData] = useState(first);
  const [state, setState] = useState<Pick<Server, 'isConnected' | 'problem'>>({ isConnected: true });
  const [moved, setMoved] = useState<Moved>();
  const refresh = () =>
    ask<PageData>('data').then(setData, (error) => setState((old) => ({ ...old, problem: sentenceOf(error) })));

  useEffect(() => {
    if (revision === undefined) return undefined;
    let shown = revision;
    let events: EventSource | undefined;
    // A browser allows a server only six connections, so a page that nobody is looking at gives its own up.
    const connect = () => {
      events?.close();
      if (document.hidden) return;
      events = new EventSource('events');
      events.addEventListener('error', () => setState({ isConnected: false }));
      events.addEventListener('message', (event) => {
        const news: { revision?: number; error?: string } = JSON.parse(event.data);
        setState({ isConnected: true, problem: news.error });
        if (news.revision === undefined || news.revision === shown) return;
        shown = news.revision;
        void refresh();
      });
    };
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => events?.close();
  }, [revision]);

  if (revision === undefined) return [data, undefined];
  const write = async (route: string, { id }: Moved, outcome?: Moved) => {
    await ask(route, { id });
    await refresh();
    setMoved(outcome);
  };
  const server: Server = {
    ...state,
    moved,
    preview: (request) => ask('preview', request),
    apply: (move) => write('apply', move, move),
    undo: (move) => write('undo', move),
    dismiss: () => setMoved(undefined),
  };
  return [data, server];
}
