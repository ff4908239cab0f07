import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loader } from '../../src/hosts/claude/loading.ts';
import { settingsOf, unreadSettingsOf } from '../../src/hosts/claude/settings.ts';
import { relativePosix } from '../../src/system/paths.ts';
import { loadIn } from '../support/loading-cases.ts';
import { scratch } from '../support/scratch.ts';

const MEMORY = 'home/.claude/projects/{{SLUG:repo}}/memory';

function start(files, options) {
  const place = loadIn(loader, files, options);
  const name = (file) => relativePosix(place.root, file).replace(/projects\/[^/]+/, 'projects/SLUG');
  const at = ({ file, line }) => (line === undefined ? name(file) : `${name(file)}:${line}`);
  const lost = ({ omitted }) => omitted.map((o) => `${o.reason} ${at(o)}${o.cause ? ` < ${at(o.cause)}` : ''}`);
  const candidates = Object.keys(files).filter((file) => file.startsWith('repo/') && loader.recognises(file.slice(5)));
  return {
    ...place,
    ...place.loading.start,
    name,
    place: at,
    lost: lost(place.loading.start),
    lostLater: () => lost(place.loading.beyondStart(candidates.map(place.at))),
  };
}

describe('lines', () => {
  test.for([
    ['LF', '\n', ''],
    ['CRLF and a BOM', '\r\n', '\uFEFF'],
  ])('keep their numbers past front matter and comments, with %s', ([, end, mark]) => {
    const text = ['---', 'a: b', '---', '', 'one', '<!-- x', 'y --> two', '<!-- z -->', '', 'three'].join(end);
    expect(start({ 'repo/CLAUDE.md': mark + text }).sources[0].lines).toEqual([
      { line: 5, text: 'one' },
      { line: 7, text: ' two' },
      { line: 10, text: 'three' },
    ]);
  });

  test('keep their layer and the chain of imports', () => {
    const { sources, name, place } = start({
      'home/.claude/CLAUDE.md': 'mine',
      'repo/CLAUDE.local.md': '# Notes\n\nA `long\nspan` and\nthen @docs/a.md',
      'repo/docs/a.md': '- first\n- see **@b.md**',
      'repo/docs/b.md': 'deep',
    });
    expect(sources.map((s) => [name(s.file), s.layer, s.kind, s.importedBy.map(place)])).toEqual([
      ['home/.claude/CLAUDE.md', 'user', 'instructions', []],
      ['repo/CLAUDE.local.md', 'local', 'instructions', []],
      ['repo/docs/a.md', 'local', 'import', ['repo/CLAUDE.local.md:5']],
      ['repo/docs/b.md', 'local', 'import', ['repo/CLAUDE.local.md:5', 'repo/docs/a.md:2']],
    ]);
  });
});

describe('imports that load nothing', () => {
  const FILES = {
    'repo/a.md': 'a',
    'repo/b c.md': 'b',
    'repo/r.mdc': 'r',
    'repo/package.json': '{}',
    'repo/src/x/y.ts': '',
  };

  test.for([
    ['@import ./a.md', 'import-malformed repo/a.md', 'Write @./a.md.'],
    ['@"a.md"', 'import-malformed repo/a.md', 'Write @a.md.'],
    ['(@a.md)', 'import-malformed repo/a.md', 'Write @a.md with a space on each side.'],
    ['See @package.json.', 'import-malformed repo/package.json', 'Write @package.json with a space on each side.'],
    ['@b c.md', 'import-malformed repo/b c.md', 'Write @b\\ c.md.'],
    ['@a', 'import-malformed repo/a.md', 'Write @a.md.'],
    ['<div> @a.md </div>', 'import-malformed repo/a.md', 'Put a blank line between the tag and the import.'],
    ['@r.mdc', 'import-refused repo/r.mdc', 'Rename it to end in .md.'],
    ['@src/x/', 'import-refused repo/src/x', 'Import each file by name, or drop the @.'],
    ['- @none.md', 'import-missing repo/none.md', expect.stringContaining('Correct the path')],
    ['See @src/z.ts now', 'import-missing repo/src/z.ts', expect.stringContaining('Correct the path')],
  ])('%s', ([line, omission, remedy]) => {
    const { lost, omitted } = start({ ...FILES, 'repo/CLAUDE.md': `# Title\n\n${line}\n` });
    expect(lost).toEqual([`${omission} < repo/CLAUDE.md:3`]);
    expect(omitted[0].remedy).toEqual(remedy);
  });

  test.for([
    'Ask @alice or @org/team, or write to me@example.md.',
    'Use @acme/ui, @types/node and @tsconfig/node20/tsconfig.json.',
    'Mark with @pytest.mark.slow, @app.route and @self.config.',
    'Import from @/lib/utils.ts and test with @src.',
    '- Type `@none.md` or ` @other.md ` to attach a file.',
    '<!-- @import ./a.md -->',
    '@import ./a.md and @a.md',
  ])('are not seen in: %s', (line) => {
    expect(start({ ...FILES, 'repo/CLAUDE.md': line }).lost).toEqual([]);
  });

  test('past four hops, outside the start folder, and unapproved', () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`repo/web/${n}.md`, n < 5 ? `@${n + 1}.md` : 'end']));
    const files = {
      ...chain,
      'repo/CLAUDE.md': '@AGENTS.md\n@~/x.md\n@web/1.md',
      'repo/AGENTS.md': 'a',
      'home/x.md': 'x',
    };
    expect(start(files, { cwd: 'repo/web' }).lost).toEqual([
      'outside-start repo/AGENTS.md < repo/CLAUDE.md:1',
      'untrusted home/x.md < repo/CLAUDE.md:2',
      'import-refused repo/web/5.md < repo/web/4.md:1',
    ]);
  });
});

describe('omissions', () => {
  test('name what shadows an AGENTS.md, unless its text is sent', () => {
    const files = { 'repo/AGENTS.md': 'shared', 'repo/web/AGENTS.md': 'web' };
    const shadowed = start({ ...files, 'repo/CLAUDE.local.md': 'mine' });
    expect(shadowed.lost).toEqual(['shadowed repo/AGENTS.md < repo/CLAUDE.local.md:1']);
    expect(shadowed.lostLater()).toEqual(['shadowed repo/web/AGENTS.md < repo/CLAUDE.local.md:1']);
    expect(start({ ...files, 'repo/CLAUDE.md': '@AGENTS.md' }).lost).toEqual([]);
    expect(start({ ...files, 'repo/CLAUDE.md': 'shared' }).lost).toEqual([
      'duplicate repo/AGENTS.md < repo/CLAUDE.md:1',
    ]);
  });

  test('name the line of the setting', () => {
    const files = { 'etc/claude-code/CLAUDE.md': 'policy', 'repo/CLAUDE.md': 'rules' };
    const excluding = start({
      ...files,
      'repo/.claude/settings.json': '{"claudeMdExcludes": [\n"x",\n"**/CLAUDE.md"]}',
    });
    expect(excluding.lost).toEqual(['excluded repo/CLAUDE.md < repo/.claude/settings.json:3']);
    const off = start({ ...files, 'repo/.claude/settings.json': '{"env": {\n"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}}' });
    expect(off.lost).toEqual([
      'excluded etc/claude-code/CLAUDE.md < repo/.claude/settings.json:2',
      'excluded repo/CLAUDE.md < repo/.claude/settings.json:2',
    ]);
  });

  test('give the first lost line of MEMORY.md, and the notes that are not sent', () => {
    const { lost } = start({
      [`${MEMORY}/MEMORY.md`]: `<!-- index -->\n${'- note\n'.repeat(205)}`,
      [`${MEMORY}/topic.md`]: 'detail',
      'home/.claude/memory/notes.md': 'lost',
    });
    expect(lost).toEqual([
      'cut home/.claude/projects/SLUG/memory/MEMORY.md:202',
      'on-request home/.claude/projects/SLUG/memory/topic.md',
      'never-read home/.claude/memory/notes.md',
    ]);
  });

  test('explain every other instruction file of the repository', () => {
    const files = {
      'repo/.claude/CLAUDE.local.md': 'misplaced',
      'repo/.claude/rules/api.md': '---\npaths: api/src/**\n---\nbeside',
      'repo/.claude/rules/any.md': '---\npaths: api/**\n---\nmatches web/api too',
      'repo/api/CLAUDE.md': 'sibling',
      'repo/web/.claude/skills/flat.md': 'flat',
      'repo/web/ui/CLAUDE.md': 'waits',
    };
    expect(start(files, { cwd: 'repo/web' }).lostLater()).toEqual([
      'outside-start repo/.claude/rules/api.md',
      'never-read repo/.claude/CLAUDE.local.md',
      'outside-start repo/api/CLAUDE.md',
      'never-read repo/web/.claude/skills/flat.md',
    ]);
  });
});

describe('surprises', () => {
  const surprisesOf = (text) =>
    start({ 'repo/.claude/rules/r.md': text }).sources.flatMap(
      ({ surprises }) => surprises?.map(({ kind, line }) => `${kind} ${line}`) ?? [],
    );

  test.for([
    ['---\npaths:\n  - x.ts\n  - **/*.ts\n---\nrule', ['scope-ignored 4']],
    ['---\ndescription: d\nglobs: src/**\n---\nrule', ['scope-ignored 3']],
    ['\n---\npaths: src/**\n---\nrule', ['scope-ignored 3']],
    ['---\npaths:\n  dir: src/**\n---\nrule', ['scope-ignored 2']],
    ['---\nglobs: "**/*"\n---\nrule', []],
    ['---\nglobs: src/**\nalwaysApply: true\n---\nrule', []],
    ['---\npaths: ["**"]\n---\nrule', []],
    [Buffer.from('\uFEFFrule', 'utf16le'), ['misread 1']],
  ])('%j', ([text, expected]) => {
    expect(surprisesOf(text)).toEqual(expected);
  });
});

describe('bad input', () => {
  test.skipIf(process.platform === 'win32')('a pipe, a link loop, a dead link and a huge file are named', () => {
    const links = { 'repo/CLAUDE.local.md': 'CLAUDE.local.md', 'repo/.claude/CLAUDE.md': 'none.md' };
    const { machine, at } = scratch({ 'repo/AGENTS.md': 'x'.repeat(4 * 2 ** 20 + 1) }, { links });
    execFileSync('mkfifo', [at('repo/CLAUDE.md')]);
    const { sources, omitted } = loader.load(machine).start;
    expect(sources).toEqual([]);
    expect(omitted.map(({ why }) => why)).toEqual([
      'It is a pipe, socket or device, not a file, so Claude Code skips it.',
      'It is a link to nothing, so Claude Code skips it.',
      'It is a link that leads back to itself, so Claude Code skips it.',
      'It is over 4 MiB, so Claude Code skips it whole.',
    ]);
  });

  test('no home and no git leave the project’s own files', () => {
    const { machine, at } = scratch({ 'repo/CLAUDE.md': 'rules' }, { git: [] });
    expect(loader.load({ ...machine, home: undefined }).start.sources.map(({ file }) => file)).toEqual([
      at('repo/CLAUDE.md'),
    ]);
  });

  test('a live machine shows a file that has changed', () => {
    const { machine, write } = scratch({ 'repo/CLAUDE.md': 'old' });
    loader.load(machine);
    write({ 'repo/CLAUDE.md': 'new' });
    expect(loader.load(machine).start.sources[0].lines).toEqual([{ line: 1, text: 'new' }]);
  });

  test('macOS has its own managed folder', () => {
    const { machine } = scratch({ 'Library/Application Support/ClaudeCode/CLAUDE.md': 'policy' });
    expect(loader.load({ ...machine, platform: 'darwin' }).start.sources.map(({ layer }) => layer)).toEqual([
      'managed',
    ]);
    expect(loader.load({ ...machine, platform: 'linux' }).start.sources).toEqual([]);
  });
});

describe('settings', () => {
  const BAD_HOOK = '{"hooks": {"PreToolUse": [{"hooks": [\n{"command": "true"}]}]}}';

  test('are listed weakest first, apart from the files that are not opened', () => {
    const names = [
      'home/.claude/settings.json',
      'repo/web/.claude/settings.json',
      'repo/.claude/settings.local.json',
      'etc/claude-code/managed-settings.json',
      'etc/claude-code/managed-settings.d/10.json',
    ];
    const unread = ['repo/.claude/settings.json', 'home/.claude/settings.local.json'];
    const { machine, at } = scratch(Object.fromEntries([...names, ...unread].map((name) => [name, '{}'])), {
      cwd: 'repo/web',
    });
    expect(settingsOf(machine).files.map(({ file }) => file)).toEqual(names.map(at));
    expect(unreadSettingsOf(machine).map(({ file }) => file)).toEqual(unread.map(at));
  });

  test.for([
    ['{\n// note\n}', 2, 'it is not valid JSON (a comment)'],
    ['{\n\n"cleanupPeriodDays": "x"}', 3, 'cleanupPeriodDays must be a whole number above 0'],
    [BAD_HOOK, 2, 'hooks.PreToolUse[0].hooks[0].type must be'],
  ])('%j is dropped whole', ([text, line, fault]) => {
    expect(start({ 'repo/.claude/settings.json': text }).omitted).toMatchObject([
      { reason: 'settings-dropped', line, why: expect.stringContaining(fault) },
    ]);
  });

  test.for(['\uFEFF{"unknown": 1}', BAD_HOOK.replace('PreToolUse', 'PostToolUse'), ''])('%j is kept', (text) => {
    expect(start({ 'repo/.claude/settings.json': text }).omitted).toEqual([]);
  });

  test.for([
    ['{', []],
    [BAD_HOOK, []],
    ['{"cleanupPeriodDays": "x"}', ['CLAUDE.md']],
  ])('with the managed file %j, the host sends %j', ([text, sent]) => {
    const { sources, omitted } = start({ 'etc/claude-code/managed-settings.json': text, 'repo/CLAUDE.md': 'rules' });
    expect(sources.map(({ file }) => path.basename(file))).toEqual(sent);
    expect(omitted.map(({ reason }) => reason)).toEqual([sent.length === 0 ? 'settings-dropped' : 'excluded']);
  });
});
