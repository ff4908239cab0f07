import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/page.ts';
import { scratch } from '../support/scratch.ts';

const FILES = {
  'home/.claude/CLAUDE.md': '- Keep replies short.\n- Write the test first.\n',
  'home/private.md': '- Tell nobody.\n',
  'repo/CLAUDE.md': '- Use pnpm.\n',
  'repo/README.md': '- Read this first.\n',
};
const MOVE = { file: '~/.claude/CLAUDE.md', line: 1, text: 'Keep replies short.', to: 'project' };

/** `fetch` would not send a wrong Host, nor a path as it is written. */
async function opened() {
  const place = scratch(FILES);
  const url = new URL((await serve(place)).url);
  const ask = async (route, { body, headers = {}, base = url.pathname } = {}) => {
    const post = body && { method: 'POST', headers: { origin: url.origin, ...headers } };
    const request = http.request(url, { path: base + route, headers, agent: false, ...post });
    const [response] = await once(request.end(body && JSON.stringify(body)), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const preview = async (move = MOVE) => JSON.parse((await ask('preview', { body: move })).body);
  const texts = () => [place.read('home/.claude/CLAUDE.md'), place.read('repo/CLAUDE.md')];
  return { place, url, ask, preview, texts, before: texts() };
}

describe('the guards', () => {
  test('each start has its own token, on loopback', async () => {
    const [one, other] = [await opened(), await opened()];
    expect(one.url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{24}\/$/);
    expect((await one.ask('')).status).toBe(200);
    for (const base of ['/', '//', other.url.pathname, `${one.url.pathname.slice(0, -2)}/`])
      for (const route of ['', 'data', 'events']) expect((await one.ask(route, { base })).status).toBe(403);
  });

  test('the Host must be its own', async () => {
    const { ask, url } = await opened();
    const statusFor = async (host) => (await ask('data', { headers: { host } })).status;
    expect(await statusFor(`localhost:${url.port}`)).toBe(200);
    for (const host of [`rebound.test:${url.port}`, 'localhost:1', `localhost:${url.port}.rebound.test`])
      expect(await statusFor(host)).toBe(403);
  });

  test('the Origin must be its own, and a write must have one', async () => {
    const { ask, url } = await opened();
    expect((await ask('preview', { body: MOVE })).status).toBe(200);
    for (const origin of ['http://other.test', 'null', 'http://127.0.0.1:1', '']) {
      expect((await ask('preview', { body: MOVE, headers: { origin } })).status).toBe(403);
      expect((await ask('data', { headers: { origin } })).status).toBe(403);
    }
    expect((await fetch(`${url.href}preview`, { method: 'POST', body: JSON.stringify(MOVE) })).status).toBe(403);
  });

  test('no address leads to a file, and no GET to a write', async () => {
    const { ask } = await opened();
    for (const route of ['CLAUDE.md', '../README.md', '..%2f..%2fhome/private.md', 'page.js', 'apply', 'undo'])
      expect((await ask(route)).status).toBe(404);
  });

  test('the page may load and run nothing but itself', async () => {
    const { headers } = await (await opened()).ask('');
    expect(headers['content-security-policy'].replace(/'sha256-[^']+'/g, 'HASH')).toBe(
      "default-src 'none'; script-src HASH; style-src HASH; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    );
  });

  test('a request that is malformed or of no stated length is refused', async () => {
    const { ask } = await opened();
    expect(await ask('preview', { body: { ...MOVE, to: 7 } })).toMatchObject({
      status: 409,
      body: 'That is not a request that the page makes.',
    });
    expect((await ask('preview', { body: MOVE, headers: { 'transfer-encoding': 'chunked' } })).status).toBe(413);
  });

  test('a port in use is named', async () => {
    const { place, url } = await opened();
    expect(await place.run(['ui', '--port', url.port])).toEqual({
      status: 2,
      stdout: '',
      stderr: `rulehold: Port ${url.port} is in use. Name another with --port, or leave --port out.\n`,
    });
  });
});

test('the first answer is a draft, and the data that follows has the findings', async () => {
  const place = scratch({ 'repo/CLAUDE.md': '- Use 2-space indentation.\n- Use 4-space indentation.\n' });
  const { url } = await serve(place);
  expect(await (await fetch(url)).text()).toContain('"isDraft":true');
  const data = await (await fetch(`${url}data`)).json();
  expect(data).toMatchObject({ isDraft: false, verdicts: [{ findings: [{ check: 'conflict' }] }] });
});

describe('a move', () => {
  test('writes nothing until it is applied, is applied once, and can be undone', async () => {
    const { ask, preview, texts, before } = await opened();
    const { id, diffs } = await preview();
    expect(diffs.map(({ file }) => file)).toEqual(['CLAUDE.md', '~/.claude/CLAUDE.md']);
    expect(texts()).toEqual(before);
    expect((await ask('apply', { body: { id } })).status).toBe(200);
    expect(texts()).toEqual(['- Write the test first.\n', '- Use pnpm.\n- Keep replies short.\n']);
    expect((await ask('apply', { body: { id } })).status).toBe(409);
    expect((await ask('undo', { body: { id } })).status).toBe(200);
    expect(texts()).toEqual(before);
  });

  test('is refused if a file changed after the preview', async () => {
    const { place, ask, preview, texts, before } = await opened();
    const { id } = await preview();
    place.write({ 'repo/CLAUDE.md': '- Use yarn.\n' });
    expect(await ask('apply', { body: { id } })).toMatchObject({
      status: 409,
      body: 'CLAUDE.md: It changed in the meantime, so nothing was written. Preview the move again.',
    });
    expect(texts()).toEqual([before[0], '- Use yarn.\n']);
  });

  test('takes only a rule of the stack, as the page showed it, to a folder of the repository', async () => {
    const { place, ask } = await opened();
    const refused = [
      { file: 'README.md', line: 1, text: 'Read this first.', to: 'delete' },
      { file: place.at('home/private.md'), line: 1, text: 'Tell nobody.', to: 'project' },
      { ...MOVE, line: 2 },
      { ...MOVE, to: { folder: '../home' } },
    ];
    for (const body of refused) expect((await ask('preview', { body })).status).toBe(409);
  });

  test("the page's undo does not take back a later move from the terminal", async () => {
    const { place, ask, preview, texts } = await opened();
    const { id } = await preview();
    await ask('apply', { body: { id } });
    expect((await place.run(['move', 'CLAUDE.md:1', '--delete', '--yes'])).status).toBe(0);
    const after = texts();
    expect((await ask('undo', { body: { id } })).body).toBe('That is not the latest move. Use `rulehold move --undo`.');
    expect(texts()).toEqual(after);
  });
});
