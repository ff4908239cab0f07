import { describe, expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const inRepo = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [/^(home|etc)\//.test(name) ? name : `repo/${name}`, text]),
  );

const findingsOf = async (check, files, options) =>
  (await scratch(inRepo(files), options).json(['check', '--only', check])).findings;

/** Each row is a name, the files, and the findings as "severity file:line". */
function testRows(check, rows) {
  test.for(rows)('%s', async ([, files, expected, options]) => {
    const findings = await findingsOf(check, files, options);
    expect(findings.map(({ severity, locations: [{ file, line }] }) => `${severity} ${file}:${line}`)).toEqual(
      expected,
    );
  });
}

const RULE = '- Never push to the main branch.\n';
const scoped = (pattern) => `---\npaths: ["${pattern}"]\n---\n${RULE}`;

describe('import-not-loaded', () => {
  testRows('import-not-loaded', [
    [
      'once for all hosts and folders',
      { 'AGENTS.md': '@none.md\n', 'GEMINI.md': '@AGENTS.md\n', 'CLAUDE.md': '@AGENTS.md\n', 'a/CLAUDE.md': RULE },
      ['warning AGENTS.md:1'],
    ],
    ['in a nested file', { 'a/CLAUDE.md': `${RULE}\n@none.md\n` }, ['warning a/CLAUDE.md:3']],
    ['in a personal file', { 'home/.claude/CLAUDE.md': '@none.md\n' }, ['warning ~/.claude/CLAUDE.md:1']],
    [
      'for a host without imports, once a file',
      { 'AGENTS.md': '@a.md\n@b.md\n', 'a.md': RULE, 'b.md': RULE },
      ['warning AGENTS.md:1'],
    ],
    ['a pointer in a sentence is a note', { 'AGENTS.md': 'See @a.md first.\n', 'a.md': RULE }, ['note AGENTS.md:1']],
    [
      'not an optional personal file',
      { 'CLAUDE.md': '@~/.claude/mine.md\n@notes.md\n', '.gitignore': 'notes.md\n' },
      [],
    ],
    ['not people or packages', { 'CLAUDE.md': 'Ask @alice about @acme/ui.\n' }, []],
    ['not one that only a subfolder loses', { 'CLAUDE.md': '@a.md\n', 'a.md': RULE, 'web/CLAUDE.md': 'web\n' }, []],
  ]);

  test('suggests the file that was meant, and leaves the choice to a person', async () => {
    const files = { 'CLAUDE.md': '@docs/stlye.md\n@testing.md\n', 'docs/style.md': RULE, 'guides/testing.md': RULE };
    expect((await findingsOf('import-not-loaded', files)).map(({ remedy, fix }) => [remedy, fix])).toEqual([
      ['Did you mean `@docs/style.md`?', undefined],
      ['Did you mean `@guides/testing.md`?', undefined],
    ]);
  });

  test('--fix drops the keyword only from a line that is nothing but an import of a file that exists', async () => {
    const rest = 'Do not write @import ./b.md here.\r\n@import ./none.md\r\n';
    const { run, read } = scratch(inRepo({ 'CLAUDE.md': `@import ./a.md\r\n${rest}`, 'a.md': RULE, 'b.md': RULE }));
    await run(['check', '--only', 'import-not-loaded', '--fix', '--yes']);
    expect(read('repo/CLAUDE.md')).toBe(`@./a.md\r\n${rest}`);
  });
});

describe('file-shadowed', () => {
  testRows('file-shadowed', [
    [
      'once for all that one file hides',
      { 'CLAUDE.md': 'mine\n', 'AGENTS.md': RULE, 'a/AGENTS.md': '- Use tabs.\n' },
      ['warning CLAUDE.md:1'],
    ],
    ['a pointer makes it a note', { 'CLAUDE.md': 'Read AGENTS.md.\n', 'AGENTS.md': RULE }, ['note CLAUDE.md:1']],
    ['an override is a note', { 'AGENTS.override.md': 'mine\n', 'AGENTS.md': RULE }, ['note AGENTS.override.md:1']],
    ['not if the rules are copied', { 'CLAUDE.md': `# Claude\n${RULE}`, 'AGENTS.md': `# Agents\n${RULE}` }, []],
    ['not a file kept for a home', { 'CLAUDE.md': 'mine\n', 'codex/AGENTS.md': RULE }, []],
  ]);
});

describe('file-never-read', () => {
  testRows('file-never-read', [
    ['notes in the user’s memory folder', { 'home/.claude/memory/a.md': RULE }, ['warning ~/.claude/memory/a.md:1']],
    ['a dead link', {}, ['warning CLAUDE.md:1'], { links: { 'repo/CLAUDE.md': 'none.md' } }],
    ['not one that is pointed to', { 'CLAUDE.md': 'Read .claude/memory/a.md.\n', '.claude/memory/a.md': RULE }, []],
    ['not another host’s file', { 'CLAUDE.md': RULE, 'GEMINI.md': RULE }, []],
  ]);
});

describe('text-cut', () => {
  const memory = (lines) => ({ 'home/.claude/projects/{{SLUG:repo}}/memory/MEMORY.md': RULE.repeat(lines) });
  test('gives the first lost line', async () => {
    expect(await findingsOf('text-cut', memory(201))).toMatchObject([{ locations: [{ line: 201 }] }]);
    expect(await findingsOf('text-cut', memory(200))).toEqual([]);
  });
});

describe('text-misread', () => {
  testRows('text-misread', [
    [
      'UTF-16, once for all hosts',
      { 'AGENTS.md': Buffer.from(`\uFEFF${RULE}`, 'utf16le'), '.claude/settings.json': '{}' },
      ['warning AGENTS.md:1'],
    ],
    ['not UTF-8 with a BOM', { 'AGENTS.md': `\uFEFF${RULE}` }, []],
  ]);
});

describe('scope-matches-nothing', () => {
  testRows('scope-matches-nothing', [
    [
      'also when run from a subfolder',
      { '.claude/rules/a.md': scoped('lib/**'), '.claude/rules/b.md': scoped('api/**'), 'api/x.ts': '' },
      ['warning .claude/rules/a.md:2'],
      { cwd: 'repo/web' },
    ],
    [
      'not two rules with one pattern',
      { '.claude/rules/a.md': scoped('*.ts'), '.claude/rules/b.md': scoped('*.ts'), 'x.ts': '' },
      [],
    ],
    ['not ignored files', { '.claude/rules/a.md': scoped('dist/**'), '.gitignore': 'dist\n' }, []],
    ['not a personal rule', { 'home/.claude/rules/a.md': scoped('*.go') }, []],
  ]);
});

describe('lost-in-subfolder', () => {
  const settings = { '.claude/settings.json': '{"permissions": {"deny": ["Bash(git push *)"]}}' };
  testRows('lost-in-subfolder', [
    [
      'once for all folders',
      { ...settings, 'a/CLAUDE.md': RULE, 'b/CLAUDE.md': RULE },
      ['note .claude/settings.json:1'],
    ],
    ['a warning where it is run', settings, ['warning .claude/settings.json:1'], { cwd: 'repo/web' }],
    ['not without such a folder', settings, []],
  ]);
});

describe('managed-removed', () => {
  const [policy, off] = [{ 'etc/claude-code/CLAUDE.md': RULE }, '{"env": {\n"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}}'];
  testRows('managed-removed', [
    ['at the setting’s line', { ...policy, '.claude/settings.json': off }, ['error .claude/settings.json:2']],
    ['not the user’s own setting', { ...policy, 'home/.claude/settings.json': off }, []],
  ]);
});

describe('convention-too-wide', () => {
  const packages = { 'web/package.json': '{}', 'api/go.mod': '' };
  const rules = '- Use function components.\n- Never use inline styles.\n';
  testRows('convention-too-wide', [
    [
      'a package’s file imported by the root',
      { ...packages, 'CLAUDE.md': '@web/rules.md\n', 'web/rules.md': rules },
      ['note web/rules.md:1'],
    ],
    ['under a lead-in', { ...packages, 'CLAUDE.md': `In \`web\`:\n\n${rules}` }, ['note CLAUDE.md:3']],
    ['not a plain word', { ...packages, 'CLAUDE.md': `## web\n${rules}` }, []],
    ['not a section on two packages', { ...packages, 'CLAUDE.md': `## web/ and api/\n${rules}` }, []],
  ]);
});

describe('rule-repeated', () => {
  testRows('rule-repeated', [
    [
      'once a pair of files',
      {
        'AGENTS.md': `${RULE}- Always run the linter first.\n`,
        'a/AGENTS.md': `${RULE}- always run the **linter** first\n- Use tabs.\n`,
      },
      ['note a/AGENTS.md:1'],
    ],
    ['not siblings', { 'a/AGENTS.md': RULE, 'b/AGENTS.md': RULE }, []],
    ['not files for different hosts', { 'CLAUDE.md': RULE, 'GEMINI.md': RULE }, []],
    [
      'not under opposite lead-ins',
      { 'AGENTS.md': 'Never:\n- push to the main branch\n', 'a/AGENTS.md': 'Always:\n- push to the main branch\n' },
      [],
    ],
  ]);
});

describe('rule-unseen', () => {
  testRows('rule-unseen', [
    ['a rules folder', { 'AGENTS.md': '- Use tabs.\n', '.claude/rules/a.md': RULE }, ['note .claude/rules/a.md:1']],
    [
      'an item under a lead-in',
      { 'CLAUDE.md': 'Never:\n- push to main\n', 'GEMINI.md': '- Use tabs.\n' },
      ['note CLAUDE.md:2'],
    ],
    ['not a rewording', { 'CLAUDE.md': RULE, 'GEMINI.md': '- Do not push to the main branch.\n' }, []],
    ['not a rule about one host', { 'CLAUDE.md': '- Never edit Claude settings.\n', 'GEMINI.md': '- Use tabs.\n' }, []],
    ['not with one host', { 'CLAUDE.md': RULE, 'home/.gemini/GEMINI.md': '- Use tabs.\n' }, []],
  ]);
});

describe('path-missing', () => {
  const withLine = (line) => ({
    'AGENTS.md': `${line}\n`,
    'src/a.ts': '',
    'pkg/src/b.ts': '',
    '.gitignore': 'src/gen\n',
  });
  testRows('path-missing', [
    ['on the line of the path', withLine('- Routes live in\n  `src/routes.ts`.'), ['warning AGENTS.md:2']],
    ['a link', withLine('- See [the guide](docs/guide.md#start).'), ['warning AGENTS.md:1']],
    ['not a path within a package', withLine('- See `src/b.ts`.'), []],
    ['not an ignored path', withLine('- See `src/gen/types.ts`.'), []],
    ['not something to make', withLine('- Create `src/routes.ts`.'), []],
    [
      'not a placeholder, a package or an address',
      withLine('- See `src/foo.ts`, `next/link.js`, [it](https://a.dev/b.md).'),
      [],
    ],
  ]);
});

describe('package-script-missing', () => {
  const withText = (text) => ({
    'AGENTS.md': text,
    'package.json': '{}',
    'a/package.json': '{"scripts": {"db:push": "x"}}',
  });
  testRows('package-script-missing', [
    ['in a code block', withText('```sh\npnpm db:seed\n```\n'), ['warning AGENTS.md:2']],
    ['not a script of another package', withText('Run `npm run db:push`.\n'), []],
    ['not a program or a placeholder', withText('Run `pnpm vitest`, `yarn run tsc` or `npm run <script>`.\n'), []],
    ['not a ban', withText('Never use `npm run deploy`.\n'), []],
    ['not with a manifest that cannot be read', { ...withText('Run `npm run lint`.\n'), 'b/package.json': '' }, []],
  ]);
});
