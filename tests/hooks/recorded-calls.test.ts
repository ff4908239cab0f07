// Each case was recorded from the real Claude Code, and `seen.outcome` is whether the call's side effect happened.
import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { casesIn } from './support.ts';

const isSingleCall = (recorded) => !['args', 'allow', 'before'].some((key) => key in recorded);

// Predicted wrongly. In the first, the rewritten call runs, and differs from the one whose side effect was watched. The
// others need a hook at the session's start to run, and a variable that wraps every hook.
const KNOWN_MISSES = new Set(['rewrite-away', 'start-hook-prepares', 'env-shell-prefix']);

/** The port of a server that gives the recorded answer. Without one, of a server that has just closed. */
async function portFor({ serve }) {
  const server = http.createServer((_, response) => response.writeHead(serve.status).end(serve.body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  if (serve) onTestFinished(() => void server.close());
  else await once(server.close(), 'close');
  return port;
}

describe.each(['claude', 'claude-more', 'claude-third'])('drill --call predicts %s.json', (name) => {
  test.each(
    casesIn(name)
      .filter(isSingleCall)
      .map((recorded) => [recorded.id, recorded]),
  )('%s', async (id, recorded) => {
    const text = JSON.stringify(recorded.files);
    const files = JSON.parse(text.includes(':8787') ? text.replaceAll(':8787', `:${await portFor(recorded)}`) : text);
    const place = scratch(files, { ...recorded, gitSteps: [] });
    const effect = () => place.exists(recorded.effect.file) && place.read(recorded.effect.file);
    const before = effect();
    const call = JSON.stringify(recorded.call).replaceAll('{{ROOT}}', place.root);
    const { outcome } = await place.json(['drill', '--host', 'claude', '--call', call]);
    expect(outcome === recorded.seen.outcome).toBe(!KNOWN_MISSES.has(id));
    expect(effect()).toBe(before);
  });
});
