import { expect, test } from 'vitest';
import { startHost } from '../support/loaded.ts';

const opencode = (files, options) => startHost('opencode', files, options);

test('one AGENTS.md hides every CLAUDE.md of the chain, unless config names it', () => {
  const files = { 'repo/CLAUDE.md': 'c', 'repo/a/AGENTS.md': 'a' };
  expect(opencode(files, { cwd: 'repo/a' }).start.omitted).toEqual(['CLAUDE.md shadowed < a/AGENTS.md:1']);
  expect(
    opencode({ ...files, 'repo/opencode.json': '{"instructions":["CLAUDE.md"]}' }, { cwd: 'repo/a' }).start,
  ).toEqual({
    sent: ['a/AGENTS.md:1 nested instructions', 'CLAUDE.md:1 project rules'],
    omitted: [],
  });
});

test('reports a project’s dead entry and an address, but not a personal entry that this project lacks', () => {
  const files = {
    'repo/opencode.json': '{"instructions": [\n"gone.md",\n"https://example.com/a.md"]}',
    'home/.config/opencode/opencode.json': '{"instructions": ["CONTRIBUTING.md"]}',
  };
  expect(opencode(files).start.omitted).toEqual([
    'gone.md import-missing < opencode.json:2',
    'https://example.com/a.md on-request < opencode.json:3',
  ]);
});

test.for(['{\noops', '{\n"instructions": "a.md"}', '{\n"model": "{file:gone}"}'])(
  'refuses to start on %j',
  (config) => {
    expect(opencode({ 'repo/opencode.json': config, 'repo/AGENTS.md': 'x' }).start).toEqual({
      sent: [],
      omitted: ['opencode.json:2 settings-dropped'],
    });
  },
);

test('shows a prompt in its own file, and the descriptions of subagents only', () => {
  const files = {
    'repo/opencode.json': '{"agent": {"build": {"prompt": "{file:p.md}"},\n"b": {"description": "d"}}}',
    'repo/p.md': 'one\ntwo\n',
    'repo/.opencode/agents/a.md': '---\ndescription: d\n---\n',
    'repo/.opencode/agents/c.md': '---\ndescription: d\nmode: primary\n---\n',
  };
  expect(opencode(files).start.sent).toEqual([
    '.opencode/agents/a.md:2 project description',
    'opencode.json:2 project description',
    'p.md:1,2 project prompt',
  ]);
});

test('says what a read could add, and why the rest never loads', () => {
  const files = {
    'repo/a/b/AGENTS.md': '1',
    'repo/a/b/CLAUDE.md': '2',
    'repo/z/AGENTS.md': '3',
    'repo/a/GEMINI.md': '4',
  };
  expect(opencode(files, { cwd: 'repo/a' }).beyond()).toEqual({
    sent: ['a/b/AGENTS.md:1 nested instructions'],
    omitted: ['a/b/CLAUDE.md shadowed < a/b/AGENTS.md:1', 'z/AGENTS.md outside-start', 'a/GEMINI.md never-read'],
  });
});

test('a hidden CLAUDE.md that only imports AGENTS.md is no loss', () => {
  const omitted = (text) => opencode({ 'repo/AGENTS.md': 'a', 'repo/CLAUDE.md': text }).start.omitted;
  expect(omitted('@AGENTS.md\n')).toEqual(['CLAUDE.md duplicate < AGENTS.md:1']);
  expect(omitted('@AGENTS.md\nMore.\n')).toEqual(['CLAUDE.md shadowed < AGENTS.md:1']);
});
