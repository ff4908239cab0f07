import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { widthOf } from '../../src/report/terminal.ts';
import { BIN, scratch } from '../support/scratch.ts';

const STACK = {
  'etc/claude-code/CLAUDE.md': 'Managed.\n',
  'home/.claude/CLAUDE.md': 'Personal.\n',
  'repo/CLAUDE.md': '# Project\n\n@docs/a.md\n',
  'repo/docs/a.md': '---\ntitle: a\n---\nImported.\n',
  'repo/web/CLAUDE.md': 'Nested.\n',
  'repo/web/app.ts': '',
};

const ESCAPE = String.fromCharCode(27);
const hostsOf = async (place) => (await place.json(['show'])).stacks.map(({ host }) => host);

test('the overview of the example', async () => {
  const { stdout, status } = await scratch().run(['--example']);
  expect(status).toBe(0);
  expect(stdout).toMatchSnapshot();
});

test('each source keeps its layer, lines, trigger and import chain', async () => {
  const { schemaVersion, stacks } = await scratch(STACK).json(['show', '--host', 'claude']);
  const [{ sent, waiting }] = stacks;
  expect(schemaVersion).toBe(1);
  expect(sent.map(({ file, layer }) => `${layer} ${file}`)).toEqual([
    'managed /etc/claude-code/CLAUDE.md',
    'user ~/.claude/CLAUDE.md',
    'project CLAUDE.md',
    'project docs/a.md',
  ]);
  expect(sent.at(-1)).toMatchObject({
    importedBy: [{ file: 'CLAUDE.md', line: 3 }],
    lines: [{ line: 4, text: 'Imported.' }],
  });
  expect(waiting).toMatchObject([{ file: 'web/CLAUDE.md', layer: 'nested', trigger: { when: 'read', folder: 'web' } }]);
});

test('--text prints what is sent at the start, then what --for adds', async () => {
  const { run } = scratch(STACK);
  const start = 'Managed.\n\nPersonal.\n\n# Project\n\n@docs/a.md\n\nImported.\n';
  expect((await run(['show', '--text'])).stdout).toBe(start);
  expect((await run(['--text', '--for', 'web/app.ts'])).stdout).toBe(`${start}\nNested.\n`);
});

test('--for says when it names a folder or a missing file', async () => {
  const { run } = scratch(STACK);
  expect((await run(['show', '--for', 'web'])).stderr).toContain('web is not a file');
  expect(await run(['show', '--text', '--for', 'web/new.ts'])).toEqual({
    status: 0,
    stdout: expect.stringContaining('Nested.'),
    stderr: expect.stringContaining('web/new.ts does not exist'),
  });
});

test('--repo-only leaves out managed, personal and uncommitted local text', async () => {
  const { run } = scratch({ ...STACK, 'repo/CLAUDE.local.md': 'Local.\n' });
  expect((await run(['--text'])).stdout).toContain('Local.');
  expect((await run(['--text', '--repo-only'])).stdout).toBe('# Project\n\n@docs/a.md\n\nImported.\n');
});

test("hosts are detected from the repository's files first, then from the home folder", async () => {
  expect(await hostsOf(scratch({ 'repo/GEMINI.md': 'a', 'home/.codex/config.toml': '' }))).toEqual(['gemini', 'codex']);
  expect(await hostsOf(scratch())).toEqual(['claude']);
});

test('a nested file that git ignores is still found', async () => {
  const { json } = scratch({
    'repo/CLAUDE.md': 'a',
    'repo/.gitignore': '*.local.md\n',
    'repo/web/CLAUDE.local.md': 'b',
  });
  expect((await json(['show'])).stacks[0].waiting.map(({ file }) => file)).toEqual(['web/CLAUDE.local.md']);
});

test('the table says which file reaches which host', async () => {
  const { table } = await scratch({ 'repo/CLAUDE.md': 'a', 'repo/AGENTS.md': 'b' }).json(['show', '--table']);
  const agents = table.find(({ file }) => file === 'AGENTS.md').hosts;
  expect(agents).toEqual({
    claude: 'shadowed',
    codex: 'start',
    gemini: 'never-read',
    copilot: 'start',
    opencode: 'start',
    cursor: 'start',
  });
});

test('Cursor is marked as not verified', async () => {
  expect((await scratch().run(['show', '--host', 'cursor'])).stdout).toContain('documented, not verified');
});

test('a large stack stays within two screens of 80 columns, and --all lists the rest', async () => {
  const many = (name) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, index) => [name(index), `- Rule ${index}.\n`]));
  const { run } = scratch({
    ...STACK,
    ...many((index) => `repo/.claude/rules/a-rather-long-name-for-a-file-of-rules-that-goes-on-and-on-${index}.md`),
    ...many(
      (index) =>
        `repo/packages/プロジェクトのとても長いフォルダーの名前がここに続きますプロジェクト-${index}/CLAUDE.md`,
    ),
  });
  const lines = (await run(['show'])).stdout.split('\n');
  expect(lines.length).toBeLessThan(60);
  expect(lines.filter((line) => widthOf(line) > 80)).toEqual([]);
  expect((await run(['show', '--all'])).stdout.split('\n').length).toBeGreaterThan(120);
});

test('--resolved leaves out the losing instruction alone', async () => {
  const { run } = scratch({
    'home/.claude/CLAUDE.md': '- Use 4-space indentation.\n- Keep replies short.\n',
    'repo/CLAUDE.md': '- Use 2-space indentation.\n',
    'repo/rulehold.yaml': 'version: 1\norder: [{ tier: project }, { tier: user }]\n',
  });
  const { stdout, stderr } = await run(['show', '--resolved']);
  expect(stdout).toBe('- Keep replies short.\n\n- Use 2-space indentation.\n');
  expect(stderr).toContain('Left out: ~/.claude/CLAUDE.md:1');
});

describe('bad input', () => {
  test('control characters reach the terminal from neither text nor names', async () => {
    const hostile = `- Never push ${ESCAPE}[2J${ESCAPE}]0;title\u0007\u009B\u202E.\n`;
    const { run } = scratch({
      'repo/CLAUDE.md': `${hostile}@${ESCAPE}[1m.md\n`,
      [`repo/${ESCAPE}[5m/CLAUDE.md`]: '- Always push.\n',
    });
    for (const args of [
      ['show'],
      ['--text'],
      ['--rules'],
      ['--table'],
      ['why', 'push'],
      ['check'],
      ['--format', 'json'],
    ]) {
      const { stdout, stderr } = await run(args);
      expect(stdout + stderr, args.join(' ')).not.toMatch(/(?!\n)[\p{Cc}\u202E]/u);
    }
  });

  test('a FIFO and a link loop are named, on every host', async () => {
    const { at, json } = scratch({}, { links: { 'repo/AGENTS.md': 'AGENTS.md', 'repo/GEMINI.md': 'GEMINI.md' } });
    execFileSync('mkfifo', [at('repo/CLAUDE.md')]);
    for (const [host, file] of [
      ['claude', 'CLAUDE.md'],
      ['codex', 'AGENTS.md'],
      ['gemini', 'GEMINI.md'],
      ['copilot', 'CLAUDE.md'],
      ['opencode', 'AGENTS.md'],
    ]) {
      const [{ sent, omitted }] = (await json(['show', '--host', host])).stacks;
      expect(sent).toEqual([]);
      expect(omitted, host).toContainEqual(expect.objectContaining({ file, reason: 'unreadable' }));
    }
  });

  test('it works with no git, no git program and no home', async () => {
    const { json } = scratch(STACK, { git: [], env: { HOME: undefined, USERPROFILE: undefined, PATH: '/nowhere' } });
    const [{ sent, waiting }] = (await json(['show'])).stacks;
    expect([...sent, ...waiting].map(({ file }) => file)).toEqual([
      '/etc/claude-code/CLAUDE.md',
      'CLAUDE.md',
      'docs/a.md',
      'web/CLAUDE.md',
    ]);
  });

  test('a broken policy is named, and the stack is still shown', async () => {
    const result = await scratch({ ...STACK, 'repo/rulehold.yaml': 'version: 1\ncontrols: 3\n' }).run(['--text']);
    expect(result).toEqual({
      status: 0,
      stdout: expect.stringContaining('Imported.'),
      stderr: expect.stringContaining('rulehold.yaml:2'),
    });
  });

  test("a program named in the repository's git config is not run", async () => {
    const { git, run, at, exists } = scratch({ ...STACK, 'repo/spy.sh': '#!/bin/sh\ntouch "{{ROOT}}/ran"\n' });
    git('add', '.');
    git('config', 'core.fsmonitor', at('repo/spy.sh'));
    await run(['check']);
    expect(exists('ran')).toBe(false);
  });
});

describe('the command line', () => {
  test.each([
    [['shwo'], 'Did you mean show?'],
    [['show', '--txet'], 'Did you mean --text?'],
    [['--host', 'cluade'], 'Did you mean "claude"?'],
    [['-C', 'nowhere'], 'There is no such folder.'],
  ])('%j could not run, and says why', async (args, advice) => {
    expect(await scratch().run(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) });
  });

  test('-C works before and after the command', async () => {
    const { run } = scratch(STACK);
    for (const args of [
      ['-C', 'web', 'show', '--text'],
      ['show', '--text', '-C', 'web'],
      ['-C', 'web', '--text'],
    ]) {
      expect((await run(args)).stdout).toContain('Nested.');
    }
  });

  test('colour is off in a pipe and under NO_COLOR', async () => {
    const { run } = scratch(STACK);
    const hasColor = async (env) => (await run([], { env })).stdout.includes(ESCAPE);
    expect([
      await hasColor({}),
      await hasColor({ FORCE_COLOR: '1' }),
      await hasColor({ FORCE_COLOR: '1', NO_COLOR: '1' }),
    ]).toEqual([false, true, false]);
  });

  test('a closed pipe is no error', () => {
    const { cwd, env } = scratch({ 'repo/CLAUDE.md': 'A line.\n'.repeat(100_000) });
    const script = '{ "$0" "$1" --text 2>&3; echo "exit $?" >&3; } 3>&2 | head -1';
    expect(
      execFileSync('sh', ['-c', `(${script}) 2>&1`, process.execPath, BIN], { cwd, env, encoding: 'utf8' })
        .split('\n')
        .sort(),
    ).toEqual(['', 'A line.', 'exit 0']);
  });
});
