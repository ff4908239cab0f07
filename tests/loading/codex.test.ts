import { expect, test } from 'vitest';
import { tomlSettings } from '../../src/hosts/codex/toml.ts';
import { startHost } from '../support/loaded.ts';

const start = (files, options) => startHost('codex', files, options).start;
const CONFIG = 'home/.codex/config.toml';
const trust = (level) => `[projects."{{ROOT}}/repo"]\ntrust_level = "${level}"\n`;

test.for([
  [3, ['AGENTS.md:1 project instructions'], 2],
  [4, ['AGENTS.md:1 project instructions'], 2],
  [5, ['AGENTS.md:1,2 project instructions'], 2],
  [8, ['AGENTS.md:1,2 project instructions'], 3],
])('a limit of %i bytes names the first lost line', ([limit, sent, line]) => {
  const files = {
    [CONFIG]: `\nproject_doc_max_bytes = ${String(limit)}`,
    'repo/AGENTS.md': 'one\ntwo\nsix\n',
    'repo/a/AGENTS.md': 'x',
  };
  expect(start(files, { cwd: 'repo/a' })).toEqual({
    sent,
    omitted: [`AGENTS.md:${String(line)} cut < ${CONFIG}:2`, `a/AGENTS.md cut < ${CONFIG}:2`],
  });
});

test('losing only the final line end is no cut', () => {
  expect(start({ [CONFIG]: 'project_doc_max_bytes = 3', 'repo/AGENTS.md': 'one\n' }).omitted).toEqual([]);
});

test('an empty override hides AGENTS.md', () => {
  expect(start({ 'repo/AGENTS.override.md': '', 'repo/AGENTS.md': 'x' })).toEqual({
    sent: [],
    omitted: ['AGENTS.md shadowed < AGENTS.override.md:1'],
  });
});

test('reports @file, but not people, scopes, decorators, addresses or code', () => {
  const text =
    'Ask @alice or a@b.md\nUse @types/node, @Injectable() and @/lib/x\n`@a.md`\n```\n@b.md\n```\nSee @docs/c.md.\n';
  expect(start({ 'repo/AGENTS.md': text }).omitted).toEqual(['docs/c.md import-refused < AGENTS.md:7']);
});

test('text in a setting keeps its lines, and names the setting that it replaces', () => {
  const files = {
    [CONFIG]: `developer_instructions = "mine"\n${trust('trusted')}`,
    'repo/.codex/config.toml': '# ours\ndeveloper_instructions = """\none\n\ntwo"""\n',
  };
  expect(start(files)).toEqual({
    sent: ['.codex/config.toml:3,4,5 project setting'],
    omitted: [`${CONFIG}:1 shadowed < .codex/config.toml:2`],
  });
});

test('without trust, the config is lost; with distrust, the files too', () => {
  const files = { 'repo/.codex/config.toml': 'model = "x"\ninstructions = "y"', 'repo/AGENTS.md': 'x' };
  expect(start(files).omitted).toEqual(['.codex/config.toml:2 untrusted']);
  expect(start({ ...files, [CONFIG]: trust('untrusted') })).toEqual({
    sent: [],
    omitted: [`AGENTS.md untrusted < ${CONFIG}:2`, `.codex/config.toml:2 untrusted < ${CONFIG}:2`],
  });
});

test.for(['\nx =', '\nproject_doc_fallback_filenames = "X.md"', '\nmodel_instructions_file = "none.md"'])(
  'refuses to start on %j',
  (config) => {
    expect(start({ [CONFIG]: config, 'repo/AGENTS.md': 'x' })).toEqual({
      sent: [],
      omitted: [`${CONFIG}:2 settings-dropped`],
    });
  },
);

test('explains the files that never load, and takes a copy as no loss', () => {
  const files = { 'repo/AGENTS.md': 'x\n', 'repo/CLAUDE.md': 'x', 'repo/GEMINI.md': 'y', 'repo/a/AGENTS.md': 'z' };
  expect(startHost('codex', files).beyond()).toEqual({
    sent: [],
    omitted: ['CLAUDE.md duplicate < AGENTS.md:1', 'GEMINI.md never-read', 'a/AGENTS.md outside-start'],
  });
});

test('lists a skill by its name alone', () => {
  const skills = {
    'repo/.agents/skills/a/SKILL.md': '---\ndescription: d\nname: a\n---\n',
    'repo/.agents/skills/b/SKILL.md': 'x',
  };
  expect(start(skills)).toEqual({
    sent: ['.agents/skills/a/SKILL.md:3 project description'],
    omitted: ['.agents/skills/b/SKILL.md excluded'],
  });
});

test('finds the lines of TOML keys, through arrays of tables and past long strings', () => {
  const { lineOf } = tomlSettings(
    [
      'a = """',
      'b = 1',
      '"""',
      'b = 2',
      '[[h.T]]',
      '[[h.T]]',
      '[[h.T.hooks]]',
      'command = "x"',
      '["p.q".r]',
      's.t = 1',
    ].join('\n'),
  );
  const keys = [
    ['b'],
    ['h', 'T', 0],
    ['h', 'T', 1, 'hooks', 0, 'command'],
    ['p.q', 'r', 's', 't'],
    ['h', 'T', 1, 'none'],
  ];
  expect(keys.map((key) => lineOf(...key))).toEqual([4, 5, 8, 10, 6]);
});
