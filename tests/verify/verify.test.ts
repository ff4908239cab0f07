import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isInstalled } from '../../src/hosts/headless/run.ts';
import { HOSTS } from '../../src/hosts/registry.ts';
import { openMachine } from '../../src/system/machine.ts';
import { hidingHosts } from '../support/no-hosts.ts';
import { scratch } from '../support/scratch.ts';

/** A place where `claude` is this shell script, and no other host is installed. */
function withClaude(script, files = {}, options = {}) {
  const host = `#!/bin/sh\n[ "$1" = --version ] && echo 9.9.9 && exit\n${script}\n`;
  const links = { 'bin/claude': '../host.sh', ...options.links };
  return scratch(
    { 'host.sh': host, ...files },
    { links, env: { PATH: `{{ROOT}}/bin:${process.env.PATH}`, ...options.env } },
  );
}

const SEND = `node -e "fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', body: JSON.stringify({ tools: [{ name: 'Read' }], system: fs.readFileSync(0, 'utf8') }) })"`;

test('a host on the PATH is hidden from the tests, and its neighbours are not', () => {
  const place = withClaude('', { 'bin/tool.sh': '' });
  const installedOn = (PATH) =>
    HOSTS.filter((host) => isInstalled(host, openMachine(place.cwd, { PATH }))).map(({ id }) => id);
  const hidden = hidingHosts(place.env.PATH);
  expect([installedOn(place.env.PATH), installedOn(hidden)]).toEqual([['claude'], []]);
  expect(fs.readdirSync(hidden.split(path.delimiter)[0])).toEqual(['tool.sh']);
});

test('the report names the version and each difference', async () => {
  const place = withClaude(`cat NOTES.md 2>/dev/null | ${SEND}`, {
    'repo/CLAUDE.md': 'Indent with tabs.\nNever \u001B[2Jpush.\n',
    'repo/NOTES.md': 'These notes are private.\n',
  });
  const { status, stdout } = await place.run(['verify']);
  expect(status).toBe(1);
  expect(stdout.replace(/version [\d.]+\d/, 'version N')).toMatchInlineSnapshot(`
    "Claude Code 9.9.9  2 differences from \`show\`

    Predicted, but not sent
      CLAUDE.md:1-2  at the start
        Indent with tabs.

    Sent, but not predicted
      NOTES.md:1  at the start
        These notes are private.

    \`show\` follows version N, so Claude Code may have changed.

    A scripted stand-in took the place of the model: this is what is sent, not what
    is followed.
    "
  `);
});

test("the host gets no login, key or script of the user's, and cannot write through a link", async () => {
  const look =
    '{ find "$HOME" -type f | sed "s|$HOME/||"; echo "$ANTHROPIC_API_KEY$CLAUDE_CODE_OAUTH_TOKEN"; } > {{ROOT}}/seen';
  const place = withClaude(
    `${look}; cat "$HOME/.claude/CLAUDE.md" | ${SEND}; echo changed > "$HOME/.claude/CLAUDE.md"`,
    {
      'dotfiles/mine.md': 'Be brief, please.\n',
      'home/.claude/settings.json': '{}',
      'home/.claude/.credentials.json': '{}',
      'home/.claude/start.sh': '',
    },
    {
      links: {
        'home/.claude/CLAUDE.md': '{{ROOT}}/dotfiles/mine.md',
        'home/.claude/loop': 'loop',
        'home/.claude/up': '.',
      },
      env: { ANTHROPIC_API_KEY: 'mine', CLAUDE_CODE_OAUTH_TOKEN: 'mine' },
    },
  );
  expect((await place.run(['verify'])).status).toBe(0);
  expect([place.read('seen'), place.read('dotfiles/mine.md')]).toEqual([
    '.claude/settings.json\nplaceholder\n',
    'Be brief, please.\n',
  ]);
});

test.each([
  ['a host that is not installed', ['--host', 'codex'], {}, 'there is no `codex` on the PATH'],
  ['a host known from its documentation', ['--host', 'cursor'], {}, 'cannot run Cursor'],
  ['a host that does not start', [], {}, 'did not get as far as its model. Out of order'],
  [
    'a managed provider',
    [],
    { 'etc/claude-code/managed-settings.json': '{"env":{"CLAUDE_CODE_USE_BEDROCK":"1"}}' },
    'managed-settings.json:1: This managed setting',
  ],
])('%s is named', async (_, args, files, message) => {
  const result = await withClaude('echo Out of order >&2; exit 1', files).run(['verify', ...args]);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
