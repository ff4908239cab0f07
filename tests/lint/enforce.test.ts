import fs from 'node:fs';
import { expect, test } from 'vitest';
import { lintScratch, typedProject } from '../support/lint.ts';
import { BIN, scratch } from '../support/scratch.ts';

const POLICY = `version: 1
controls:
  - id: frozen
    deny: { write: "db/**" }
    owner: the database team
  - id: no-todo
    deny: { content: { files: "src/**", regex: TODO } }
`;
const BINARY = Buffer.from([0, 0xff, 0xfe, ...Buffer.from('TODO')]);

function commit(box) {
  box.git('add', '-A');
  box.git('commit', '-qm', 'change', '--allow-empty');
}

function branched(files = {}, open = scratch) {
  const box = open({
    'repo/rulehold.yaml': POLICY,
    'repo/db/1.sql': 'one\n',
    'repo/src/a.ts': '// TODO old\n',
    ...files,
  });
  commit(box);
  box.git('checkout', '-qb', 'work');
  return box;
}

async function found(box, ...args) {
  const { findings } = await box.json(['enforce', ...args]);
  return findings.map(({ check, locations: [{ file, line }] }) => `${check} ${file}:${line}`);
}

test("applies the base's controls to a branch that removes them", async () => {
  const box = branched();
  box.write({
    'repo/rulehold.yaml': 'version: 1\n',
    'repo/db/1.sql': 'two\n',
    'repo/src/a.ts': '// TODO old\n// TODO new\n',
  });
  commit(box);
  expect(await box.run(['enforce', '--since', 'main'])).toMatchInlineSnapshot(`
    {
      "status": 1,
      "stderr": "",
      "stdout": "error frozen
      This file is protected. It was changed.
      db/1.sql:1
      → Leave this change to the database team. (rulehold.yaml:3)

    error no-todo
      Matches /TODO/.
      src/a.ts:2
        2 │ // TODO new
      → Change the code so that it passes. (rulehold.yaml:6)

    2 errors in 3 files changed since main, by 2 controls.
    ",
    }
  `);
  expect((await box.run(['enforce', '--since', 'main', '--format', 'github'])).stdout).toMatchInlineSnapshot(`
    "::error file=db/1.sql,line=1,endLine=1,title=rulehold frozen::This file is protected. It was changed.%0ALeave this change to the database team. (rulehold.yaml:3)
    ::error file=src/a.ts,line=2,endLine=2,title=rulehold no-todo::Matches /TODO/.%0AChange the code so that it passes. (rulehold.yaml:6)
    "
  `);
  expect(await box.run(['enforce'])).toMatchInlineSnapshot(`
    {
      "status": 0,
      "stderr": "",
      "stdout": "Nothing was checked: no write, content or lint control holds in the policy as
    HEAD has it.
    ",
    }
  `);
});

test('a change to the policy, old findings and later work on the base all pass', async () => {
  const box = branched();
  box.write({ 'repo/rulehold.yaml': 'version: 1\n', 'repo/src/a.ts': 'a;\n  // TODO old\n' });
  commit(box);
  box.git('checkout', '-q', 'main');
  box.write({ 'repo/db/2.sql': 'later\n' });
  commit(box);
  box.git('checkout', '-q', 'work');
  expect(await box.json(['enforce', '--since', 'main'])).toEqual({
    schemaVersion: 1,
    findings: [],
    base: box.git('rev-parse', 'main'),
    changedFiles: 2,
    controls: ['frozen', 'no-todo'],
    otherContexts: [],
  });
});

test.skipIf(process.platform === 'win32').each([true, false])(
  'follows renames, deletions, binary files, links and odd names (committed: %s)',
  async (isCommitted) => {
    const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const box = branched({ 'repo/db/2.sql': 'two\n', 'repo/src/wide.ts': wide('TODO\r\n'), 'repo/notes': 'TODO in\n' });
    box.git('mv', 'src/a.ts', 'src/b.ts');
    box.git('mv', 'db/1.sql', 'out.sql');
    box.git('mv', 'notes', 'src/notes');
    fs.rmSync(box.at('repo/db/2.sql'));
    fs.symlinkSync('b.ts', box.at('repo/src/TODO'));
    box.write({
      'repo/db/x.bin': BINARY,
      'repo/src/x.bin': BINARY,
      'repo/src/nul.ts': '/* \0 */ TODO nul\n',
      'repo/src/wide.ts': wide('TODO\r\nTODO 2\r\n'),
      'repo/src/-a\t"名"\n*.ts': 'TODO odd\n',
    });
    if (isCommitted) commit(box);
    expect(await found(box, '--since', 'main')).toEqual([
      'frozen db/1.sql:1',
      'frozen db/2.sql:1',
      'frozen db/x.bin:1',
      'no-todo src/-a\t"名"\n*.ts:1',
      'no-todo src/notes:1',
      'no-todo src/nul.ts:1',
      'no-todo src/wide.ts:2',
    ]);
  },
);

test('--staged judges the index and not the working tree', async () => {
  const box = branched();
  box.write({ 'repo/src/b.ts': 'TODO staged\n' });
  box.git('add', '-A');
  box.write({ 'repo/src/b.ts': 'mended\n', 'repo/db/1.sql': 'unstaged\n' });
  expect(await found(box, '--staged')).toEqual(['no-todo src/b.ts:1']);
  expect((await box.run(['enforce', '--staged'])).stdout).toContain('1 │ TODO staged');
  expect(await found(box)).toEqual(['frozen db/1.sql:1']);
});

test('as a pre-commit hook, it stops `git commit -a`', () => {
  const box = branched();
  fs.mkdirSync(box.at('repo/.git/hooks'), { recursive: true });
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" enforce --staged\n`;
  fs.writeFileSync(box.at('repo/.git/hooks/pre-commit'), hook, { mode: 0o755 });
  box.write({ 'repo/src/a.ts': 'fine\n' });
  box.git('commit', '-qam', 'fine');
  box.write({ 'repo/db/1.sql': 'two\n' });
  expect(() => box.git('commit', '-qam', 'not fine')).toThrow('error frozen');
});

test('ESLint sees the types of each side of the diff', async () => {
  const box = branched(
    {
      ...typedProject(),
      'repo/rulehold.yaml': 'version: 1\ncontrols:\n  - { id: clean, lint: { files: "src/**/*.ts" } }\n',
      'repo/src/save.ts': 'export function save(): void {}\n',
      'repo/src/main.ts': "import { save } from './save.js';\nsave();\n",
    },
    lintScratch,
  );
  box.write({ 'repo/src/main.ts': "import { save } from './save.js';\n\nsave();\n" });
  box.git('add', '-A');
  box.write({ 'repo/src/save.ts': 'export async function save(): Promise<void> {}\n' });
  expect(await found(box, '--staged')).toEqual([]);
  expect(await found(box, '--since', 'main')).toEqual(['clean src/main.ts:3']);
});

test('honours modes, contexts, a policy in a subfolder and a linked policy', async () => {
  const policy = (id, more) => `  - { id: ${id}, deny: { write: "*.txt" }, ${more} }\n`;
  const files = {
    'repo/shared.yaml': `version: 1\ncontrols:\n${policy('trial', 'mode: log')}${policy('robots', 'in: [runner]')}`,
    'repo/app/rulehold.yaml': `version: 1\ncontrols:\n${policy('inner', 'mode: ask')}`,
  };
  const box = scratch(files, { links: { 'repo/rulehold.yaml': 'shared.yaml' } });
  commit(box);
  box.write({ 'repo/a.txt': '', 'repo/app/b.txt': '' });
  expect(await found(box)).toEqual(['trial a.txt:1', 'inner app/b.txt:1']);
  expect(await box.run(['enforce'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('in this context: robots.'),
  });
  expect((await box.run(['enforce', '--context', 'runner'])).status).toBe(1);
});

test('says why it could not run', async () => {
  const box = branched({
    'repo/rulehold.yaml': 'version: 1\ncontrols:\n  - { id: a, lint: { command: nothing-here, files: "*" } }\n',
  });
  const failure = async (place, ...args) => {
    const { status, stdout, stderr } = await place.run(['enforce', ...args]);
    expect([status, stdout]).toEqual([2, '']);
    return stderr;
  };
  expect(await failure(box, '--since', 'origin/main')).toContain('There is no revision "origin/main". In CI, fetch');
  expect(await failure(box, '--since=--all')).toContain('There is no revision "--all".');
  expect(await failure(scratch({}, { git: [] }))).toContain('It is not in a git repository.');
  box.write({ 'repo/a.txt': '' });
  expect(await failure(box)).toContain('rulehold.yaml:3: Control a could not be checked. The linter `nothing-here`');
});
