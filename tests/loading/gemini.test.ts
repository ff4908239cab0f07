import { expect, test } from 'vitest';
import { startHost } from '../support/loaded.ts';

const gemini = (files, options) => startHost('gemini', files, options);
const ASKS = { env: { GEMINI_CLI_TRUST_WORKSPACE: '' } };

test('an import splits its importer, and keeps its chain', () => {
  const files = { 'repo/GEMINI.md': 'one\nsee @a.md here\nend\n', 'repo/a.md': '@b.md\nafter\n', 'repo/b.md': 'b\n' };
  expect(gemini(files).start).toEqual({
    sent: [
      'GEMINI.md:1,2 project instructions',
      'a.md: project import < GEMINI.md:2',
      'b.md:1 project import < GEMINI.md:2 < a.md:1',
      'a.md:2 project import continued < GEMINI.md:2',
      'GEMINI.md:2,3 project instructions continued',
    ],
    omitted: [],
  });
});

test('tells dead, refused and malformed imports apart', () => {
  const text = '@gone.md\n@../out.md\n@import ./a.md\nsee @b.md.\n(@c.md)\nask @alice\n';
  const { start, surprises } = gemini({ 'repo/GEMINI.md': text, 'out.md': 'x', 'repo/a.md': 'x', 'repo/b.md': 'x' });
  expect(start.omitted).toEqual([
    'gone.md import-missing < GEMINI.md:1',
    'out.md import-refused < GEMINI.md:2',
    'a.md import-malformed < GEMINI.md:3',
    'b.md import-malformed < GEMINI.md:4',
    'c.md import-malformed < GEMINI.md:5',
  ]);
  expect(surprises).toEqual(['GEMINI.md:6 misread']);
});

test('stops expanding an import bomb, and says so', () => {
  const levels = [0, 1, 2, 3, 4].map((level) => [
    `repo/${level ? `f${level}` : 'GEMINI'}.md`,
    `@f${level + 1}.md\n`.repeat(50),
  ]);
  const { loading } = gemini({ ...Object.fromEntries(levels), 'repo/f5.md': 'x' });
  expect(loading.start.omitted.map(({ why }) => why)).toEqual([expect.stringContaining('rulehold stops here')]);
});

test('takes an undecided folder as trusted, and says that it does', () => {
  const { start, loading } = gemini({ 'repo/GEMINI.md': 'x' }, ASKS);
  expect(start).toEqual({ sent: ['GEMINI.md:1 project instructions'], omitted: [] });
  expect(loading.assumes).toContain('trust');
  expect(gemini({ 'repo/GEMINI.md': 'x' }).loading.assumes).toBeUndefined();
});

test('the longest trust entry decides', () => {
  const list = 'home/.gemini/trustedFolders.json';
  const files = {
    [list]: '{"{{ROOT}}": "TRUST_FOLDER",\n"{{ROOT}}/repo": "DO_NOT_TRUST"}',
    'repo/GEMINI.md': 'x',
    'repo/a/GEMINI.md': 'y',
  };
  const { start, beyond } = gemini(files, ASKS);
  expect(start).toEqual({ sent: [], omitted: [`GEMINI.md untrusted < ${list}:2`] });
  expect(beyond()).toEqual({ sent: [], omitted: [`a/GEMINI.md untrusted < ${list}:2`] });
});

test('a trailing comma stops the host, and a comment does not', () => {
  const settings = (text) => gemini({ 'repo/.gemini/settings.json': text, 'repo/GEMINI.md': 'x' }).start;
  expect(settings('{"a": 1,\n}')).toEqual({ sent: [], omitted: ['.gemini/settings.json:2 settings-dropped'] });
  expect(settings('// a\n{}').omitted).toEqual([]);
});

test('says what a read could add, and why the rest never loads', () => {
  const files = {
    'repo/a/.gitignore': '# output\nbuilt/\n',
    'repo/a/b/GEMINI.md': 'b',
    'repo/a/built/GEMINI.md': 'built',
    'repo/a/AGENTS.md': 'agents',
    'repo/z/GEMINI.md': 'z',
  };
  expect(gemini(files, { cwd: 'repo/a' }).beyond()).toEqual({
    sent: ['a/b/GEMINI.md:1 nested instructions'],
    omitted: ['a/built/GEMINI.md excluded < a/.gitignore:2', 'a/AGENTS.md never-read', 'z/GEMINI.md outside-start'],
  });
});

test('an import from the home folder is refused', () => {
  expect(gemini({ 'repo/GEMINI.md': '@~/a.md', 'home/a.md': 'x' }).start.omitted).toEqual([
    '~/a.md import-refused < GEMINI.md:1',
  ]);
});

test('an included folder that does not exist is reported at its setting', () => {
  const { start } = gemini({ 'repo/.gemini/settings.json': '{"context":{"includeDirectories":["lib"]}}' });
  expect(start.omitted).toEqual(['lib import-missing < .gemini/settings.json:1']);
});
