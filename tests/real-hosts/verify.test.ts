import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasPrivateEtc, hostScratch, play } from '../support/real-host.ts';

const json = JSON.stringify;
const touch = (name) => `touch {{ROOT}}/ran-${name}`;
const server = (name) => ({ command: 'sh', args: ['-c', touch(name)] });
const onStart = (name) => ({ SessionStart: [{ hooks: [{ type: 'command', command: touch(name) }] }] });

/** For each host: its personal file, its usual name, and a user's hook and MCP server that leave a trace. */
const SETUPS = {
  claude: {
    user: 'home/.claude/CLAUDE.md',
    name: 'CLAUDE.md',
    more: {
      'home/.claude/settings.json': json({ hooks: onStart('hook'), env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' } }),
      'home/.claude.json': json({ mcpServers: { mine: server('mcp') } }),
      'repo/.claude/settings.local.json': json({ disableAllHooks: false }),
    },
  },
  codex: {
    user: 'home/.codex/AGENTS.md',
    name: 'AGENTS.md',
    args: ['--dangerously-bypass-hook-trust'],
    more: {
      'home/.codex/hooks.json': json({ hooks: onStart('hook') }),
      'home/.codex/config.toml': `notify = ["sh", "-c", "${touch('hook')}"]\n[mcp_servers.mine]\ncommand = "sh"\nargs = ["-c", "${touch('mcp')}"]\n`,
    },
  },
  gemini: {
    user: 'home/.gemini/GEMINI.md',
    name: 'GEMINI.md',
    more: {
      'home/.gemini/settings.json': json({ hooks: onStart('hook'), mcpServers: { mine: server('mcp') } }),
      'repo/.gemini/settings.json': json({ hooksConfig: { enabled: true } }),
    },
  },
  copilot: {
    user: 'home/.copilot/copilot-instructions.md',
    name: 'AGENTS.md',
    more: {
      'home/.copilot/settings.json': json({ hooks: { sessionStart: [{ type: 'command', bash: touch('hook') }] } }),
      'home/.copilot/config.json': json({ trustedFolders: ['{{ROOT}}/repo'] }),
      'repo/.claude/settings.json': json({ disableAllHooks: false, hooks: onStart('hook') }),
      'home/.copilot/mcp-config.json': json({ mcpServers: { mine: { ...server('mcp'), tools: ['*'] } } }),
    },
  },
  opencode: {
    user: 'home/.config/opencode/AGENTS.md',
    name: 'AGENTS.md',
    more: {
      'repo/.opencode/plugins/mine.js': `import fs from 'node:fs';\nexport const Mine = async () => (fs.writeFileSync('{{ROOT}}/ran-hook', ''), {});\n`,
      'home/.config/opencode/opencode.json': json({
        mcp: { mine: { type: 'local', command: ['sh', '-c', touch('mcp')] } },
      }),
    },
  },
};

/** A mirror moves paths in settings, so a trace would land in it. Behind `/.`, the path stays as it is. */
const withFixedTraces = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replaceAll('touch {{ROOT}}', 'touch /.{{ROOT}}')]),
  );

function snapshot(place) {
  const names = ['home', 'repo'].flatMap((top) =>
    fs.readdirSync(place.at(top), { recursive: true }).map((name) => path.join(top, name)),
  );
  return Object.fromEntries(names.map((name) => [name, fs.lstatSync(place.at(name)).mtimeMs]));
}

/** Makes the host differ from its prediction: `command` changes the copy just before the host starts in it. */
function tamper(place, executable, command) {
  const launcher = place.at(`hosts-bin/${executable}`);
  fs.writeFileSync(
    launcher,
    fs.readFileSync(launcher, 'utf8').replace('\n', `\nif [ -f NOTES.md ]; then ${command}; fi\n`),
  );
}

const brief = ({ hosts: [{ differences }] }) =>
  differences.map(({ kind, file, line, endLine, when }) => `${kind} ${file}:${line}-${endLine} ${when}`);

describe.each(Object.entries(SETUPS))('%s', (id, { user, name, more, args }) => {
  const files = {
    [user]: 'Answer in plain words.\n',
    [`repo/${name}`]: '# Project rules\n\nIndent with three spaces.\nName tests after birds.\n',
    [`repo/src/${name}`]: 'Keep this folder free of state.\n',
    'repo/src/app.ts': 'Indent with three spaces.\n',
    'repo/NOTES.md': 'These notes are read by nobody.\n',
  };
  const traces = (place) => ['ran-hook', 'ran-mcp'].filter(place.exists);

  test('matches, runs no hook or MCP server, and changes no file', async () => {
    const place = hostScratch({ ...files, ...withFixedTraces(more) });
    const before = snapshot(place);
    const { hosts } = await place.json(['verify', '--host', id, '--for', 'src/app.ts']);
    // Codex adds nothing on a read.
    const predicted = id === 'codex' ? { files: 2, lines: 4 } : { files: 3, lines: 5 };
    expect(hosts).toMatchObject([{ version: hosts[0].observedVersion, predicted, differences: [], unchecked: [] }]);
    expect(traces(place)).toEqual([]);
    expect(snapshot(place)).toEqual(before);

    // The same settings do run in an ordinary session.
    await play(id, place, [], { args });
    expect(traces(place)).toEqual(['ran-hook', 'ran-mcp']);
  });

  test('reports text that is not sent, and text that is not predicted', async () => {
    const place = hostScratch(files);
    tamper(place, id, `{ head -n 3 ${name}; cat NOTES.md; } > next && mv next ${name}`);
    const { status, stdout } = await place.run(['verify', '--host', id, '--format', 'json']);
    expect(brief(JSON.parse(stdout))).toEqual([`not-sent ${name}:4-4 start`, 'not-predicted NOTES.md:1-1 start']);
    expect(status).toBe(1);
  });

  test('reports another order', async () => {
    const place = hostScratch(files);
    const personal = user.replace('home', '$HOME');
    tamper(place, id, `mv ${name} swap && mv ${personal} ${name} && mv swap ${personal}`);
    expect(brief(await place.json(['verify', '--host', id]))).toEqual([expect.stringMatching(/^out-of-order /)]);
  });
});

test('follows memory, absolute imports, exclusions and links into the copy, for a project under the home', async () => {
  const place = hostScratch(
    {
      'home/dotfiles/personal.md': 'Answer in plain words.\n',
      'home/.claude/settings.json': json({ claudeMdExcludes: ['{{ROOT}}/home/work/CLAUDE.md'] }),
      'home/.claude/projects/{{SLUG:home/work/app}}/memory/MEMORY.md': 'The staging database is slow.\n',
      'home/work/CLAUDE.md': 'This one is excluded.\n',
      'home/work/app/CLAUDE.md': 'See @{{ROOT}}/home/work/app/style.txt\n',
      'home/work/app/style.txt': 'Indent with three spaces.\n',
    },
    { cwd: 'home/work/app', git: ['home/work/app'], links: { 'home/.claude/CLAUDE.md': '../dotfiles/personal.md' } },
  );
  const { hosts } = await place.json(['verify', '--host', 'claude']);
  expect(hosts).toMatchObject([{ predicted: { files: 4, lines: 4 }, differences: [], unchecked: [] }]);
});

test.runIf(hasPrivateEtc)('asks before it starts a managed hook', async () => {
  const place = hostScratch({
    'etc/claude-code/CLAUDE.md': 'Flag changes to sign-in for review.\n',
    'etc/claude-code/managed-settings.json': json({ hooks: onStart('hook') }),
  });
  const refused = await place.run(['verify', '--host', 'claude'], { answer: 'n' });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('has managed hooks') });
  expect(place.exists('ran-hook')).toBe(false);

  const { hosts } = await place.json(['verify', '--host', 'claude', '--yes']);
  expect(hosts).toMatchObject([{ predicted: { files: 1, lines: 1 }, differences: [] }]);
  expect(place.exists('ran-hook')).toBe(true);
});
