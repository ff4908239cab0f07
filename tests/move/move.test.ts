import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyMove } from '../../src/move/journal.ts';
import { planMove } from '../../src/move/plan.ts';
import { openProject } from '../../src/stack/project.ts';
import { scratch } from '../support/scratch.ts';

const USER = 'home/.claude/CLAUDE.md';
const PROJECT = 'repo/CLAUDE.md';

/** Promotes one line of the personal file, and gives both files afterwards. */
async function promote(personal, line, project = '# Shop\n') {
  const { run, read } = scratch({ [USER]: personal, [PROJECT]: project });
  const { status, stderr } = await run(['move', `~/.claude/CLAUDE.md:${line}`, '--to', 'project', '--yes']);
  expect(status, stderr).toBe(0);
  return [read(USER), read(PROJECT)];
}

describe('what is taken', () => {
  test('the whole rule, with its wrapped lines, sub-items and example', async () => {
    const rule = '- Test first,\n  always.\n  - Even fixes.\n\n  ```sh\n  npm test\n  ```\n';
    expect(await promote(`- One.\n${rule}- Three.\n`, 3)).toEqual(['- One.\n- Three.\n', `# Shop\n\n${rule}`]);
  });

  test('a copy of its lead-in, which stays for the other items', async () => {
    expect(await promote('Never:\n\n- push\n- rebase\n', 3)).toEqual([
      'Never:\n\n- rebase\n',
      '# Shop\n\nNever:\n\n- push\n',
    ]);
    expect(await promote('- Never:\n  - push\n  - rebase\n', 3)).toEqual([
      '- Never:\n  - push\n',
      '# Shop\n\n- Never:\n  - rebase\n',
    ]);
  });

  test('a numbered item, and both lists stay lists', async () => {
    const steps = 'Never:\n1. push\n2. rebase\n';
    expect(await promote(steps, 3)).toEqual(['Never:\n1. push\n', '# Shop\n\nNever:\n\n2. rebase\n']);
    expect(await promote(steps, 2)).toEqual(['Never:\n\n2. rebase\n', '# Shop\n\nNever:\n1. push\n']);
  });

  test('a lead-in that would introduce nothing', async () => {
    expect((await promote('Be brief.\n\nNever:\n\n- push\n\nBe kind.\n', 5))[0]).toBe('Be brief.\n\nBe kind.\n');
  });

  test('the list that a paragraph announces', async () => {
    expect(await promote('Never:\n- push\n- rebase\n\nBe kind.\n', 1)).toEqual([
      'Be kind.\n',
      '# Shop\n\nNever:\n- push\n- rebase\n',
    ]);
  });

  test('a table row with its header', async () => {
    const header = '| Job | Use |\n|---|---|\n';
    expect(await promote(`${header}| lint | oxlint |\n| test | vitest |\n`, 4)).toEqual([
      `${header}| lint | oxlint |\n`,
      `# Shop\n\n${header}| test | vitest |\n`,
    ]);
  });
});

describe('where it lands', () => {
  test('under its own heading, made if need be', async () => {
    expect((await promote('## Never\n\n- push\n', 3, '# Shop\n\n## Always\n\n- test\n'))[1]).toBe(
      '# Shop\n\n## Always\n\n- test\n\n## Never\n\n- push\n',
    );
    expect((await promote('## Never\n\n- push\n', 3, '## never\n\n- rebase\n\n## Always\n'))[1]).toBe(
      '## never\n\n- rebase\n- push\n\n## Always\n',
    );
  });

  test("not under another rule's heading or lead-in", async () => {
    expect((await promote('- Run the tests.\n', 1, '# Never do these\n\n- push\n'))[1]).toBe(
      '- Run the tests.\n\n# Never do these\n\n- push\n',
    );
    expect((await promote('- Run the tests.\n', 1, '# Shop\n\nNever:\n- push\n'))[1]).toBe(
      '# Shop\n\n- Run the tests.\n\nNever:\n- push\n',
    );
  });

  test("in the file's own encoding and line ends, after front matter", async () => {
    expect(await promote('\uFEFF- One.\r\n- Два.', 2, '\uFEFF---\r\na: 1\r\n---\r\n- Zero.')).toEqual([
      '\uFEFF- One.\r\n',
      '\uFEFF---\r\na: 1\r\n---\r\n- Zero.\r\n- Два.\r\n',
    ]);
  });

  test('in AGENTS.md, where a new CLAUDE.md would switch that off', async () => {
    const { run, read, exists } = scratch({ [USER]: '- Sign commits.\n', 'repo/AGENTS.md': '- Be brief.\n' });
    await run(['move', '~/.claude/CLAUDE.md:1', '--to', 'project', '--host', 'claude', '--yes']);
    expect([read('repo/AGENTS.md'), exists(PROJECT)]).toEqual(['- Be brief.\n- Sign commits.\n', false]);
  });

  test('in a folder, with its imports and links re-based', async () => {
    const rule = (up) => `- Follow @${up}docs/a\\ b.md, [this](${up}docs/a%20b.md) and @alice, not \`@./docs/x.md\`.\n`;
    const { run, read } = scratch({
      [PROJECT]: `- Be brief.\n${rule('')}`,
      'repo/docs/a b.md': 'Text.\n',
      'repo/web/app.ts': '',
    });
    expect((await run(['move', 'CLAUDE.md:2', '--to', 'web', '--yes'])).stderr).toContain(
      'Claude Code will send it from web/CLAUDE.md.',
    );
    expect(read('repo/web/CLAUDE.md')).toBe(rule('../'));
  });

  test('in the personal file, made if need be', async () => {
    const { run, read } = scratch({ [PROJECT]: '- One.\n- Two.\n' });
    await run(['move', 'CLAUDE.md:1', '--to', 'user', '--yes']);
    expect([read(PROJECT), read(USER)]).toEqual(['- Two.\n', '- One.\n']);
  });

  test('in a folder whose text a size limit cuts already, if no more is lost', async () => {
    const { run, read } = scratch({
      'repo/AGENTS.md': '- One.\n- Sign every commit.\n',
      'repo/api/AGENTS.md': `${'x'.repeat(40_000)}\n`,
      'repo/api/CLAUDE.md': '- Two.\n',
      [PROJECT]: '@AGENTS.md\n',
    });
    expect((await run(['move', 'AGENTS.md:2', '--to', 'api', '--yes'])).stderr).toMatch(
      /Codex will no\slonger send it/,
    );
    expect(read('repo/api/CLAUDE.md')).toBe('- Two.\n- Sign every commit.\n');
  });

  test('nowhere, if it would push other text past a size limit', async () => {
    const full = `## A\n\n- One.\n\n## B\n\n${'x'.repeat(32_740)}\n`;
    const { run } = scratch({
      'home/.codex/AGENTS.md': '## A\n\n- Sign every commit that you make.\n',
      'repo/AGENTS.md': full,
    });
    const { status, stderr } = await run(['move', '~/.codex/AGENTS.md:3', '--to', 'project', '--yes']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('would keep text of AGENTS.md from loading')]);
  });
});

describe('safety', () => {
  const FILES = { [USER]: '- One.\n- Two.\n', [PROJECT]: '# Shop\n' };
  const MOVE = ['move', '~/.claude/CLAUDE.md:1', '--to', 'project'];
  const texts = ({ read }) => ({ [USER]: read(USER), [PROJECT]: read(PROJECT) });
  const planIn = ({ machine, at }) => planMove(openProject(machine), { file: at(USER), line: 1, to: 'project' });

  test.each([
    [['--dry-run'], undefined],
    [[], 'n'],
    [[], undefined],
  ])('with %j and the answer %s it shows the diff and writes nothing', async (args, answer) => {
    const place = scratch(FILES);
    expect((await place.run([...MOVE, ...args], { answer })).stdout).toContain('+- One.');
    expect(texts(place)).toEqual(FILES);
  });

  test('moves and deletions are undone in turn', async () => {
    const place = scratch(FILES);
    await place.run([...MOVE, '--yes']);
    await place.run(['move', '~/.claude/CLAUDE.md:1', '--delete', '--yes']);
    expect(place.read(USER)).toBe('');
    const undo = async () => (await place.run(['move', '--undo', '--yes'])).status;
    expect([await undo(), await undo(), await undo()]).toEqual([0, 0, 2]);
    expect(texts(place)).toEqual(FILES);
  });

  test('an undo does not overwrite a later edit', async () => {
    const place = scratch(FILES);
    await place.run([...MOVE, '--yes']);
    fs.appendFileSync(place.at(PROJECT), '- Later.\n');
    expect((await place.run(['move', '--undo', '--yes'])).stderr).toContain('changed since the move');
    expect(place.read(PROJECT)).toContain('Later');
  });

  test('a file that changed after the plan is left alone', () => {
    const place = scratch(FILES);
    const plan = planIn(place);
    place.write({ [USER]: '- Changed.\n' });
    expect(() => applyMove(place.machine, place.cwd, plan)).toThrow('changed in the meantime');
    expect(place.read(PROJECT)).toBe('# Shop\n');
  });

  test('after only the first write the rule stands twice, and running it again finishes the move', async () => {
    const place = scratch(FILES);
    applyMove(place.machine, place.cwd, { edits: planIn(place).edits.slice(0, 1) });
    expect(texts(place)).toEqual({ ...FILES, [PROJECT]: '# Shop\n\n- One.\n' });
    await place.run([...MOVE, '--yes']);
    expect(texts(place)).toEqual({ [USER]: '- Two.\n', [PROJECT]: '# Shop\n\n- One.\n' });
  });

  test.each([
    [['CLAUDE.md:1', '--to', 'user'], 'No rule stands on this line.'],
    [['CLAUDE.md', '--delete'], 'is not FILE:LINE'],
    [['notes.md:1', '--delete'], 'not a Markdown file of this stack'],
    [['/etc/claude-code/CLAUDE.md:1', '--delete'], 'It is managed text.'],
    [['~/.claude/CLAUDE.md:1', '--to', 'user'], 'already there'],
    [['~/.claude/CLAUDE.md:1', '--to', '..'], 'not a folder of this repository'],
    [['~/.claude/CLAUDE.md:1', '--undo'], 'takes no rule'],
    [['~/.claude/CLAUDE.md:1'], 'Say where the rule goes.'],
  ])('%j is refused', async (args, cause) => {
    const { run } = scratch({ ...FILES, 'repo/notes.md': '- A note.\n', 'etc/claude-code/CLAUDE.md': '- Policy.\n' });
    expect(await run(['move', ...args, '--yes'])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});

test('a folder of nothing but Markdown still gets its rule on a read', async () => {
  const { json } = scratch({ [PROJECT]: '- Be brief.\n', 'repo/docs/guide.md': 'A guide.\n' });
  expect((await json(['move', 'CLAUDE.md:1', '--to', 'docs', '--dry-run'])).notes).toEqual([
    'Claude Code will send it from docs/CLAUDE.md.',
  ]);
});

test('says when a rule leaves its scope', async () => {
  const { json } = scratch({
    [PROJECT]: '# Shop\n',
    'repo/.claude/rules/web.md': '---\npaths: [web/*.ts]\n---\n- Be brief.\n',
  });
  expect((await json(['move', '.claude/rules/web.md:4', '--to', 'project', '--dry-run'])).notes).toEqual([
    'Claude Code will send it from CLAUDE.md.',
    'It will no longer be limited to `web/*.ts`.',
  ]);
});

test('locked text is neither taken nor added to', async () => {
  const { run } = scratch({
    'repo/rulehold.yaml': 'version: 1\norder: [{ tier: hard, from: "CLAUDE.md#Hard rules", locked: true }]\n',
    [PROJECT]: '# Hard rules\n\n- Never push.\n\n# Advice\n\n- Be brief.\n',
    [USER]: '# Hard rules\n\n- Push tags.\n',
  });
  const moving = (line) => run(['move', ...line.split(' '), '--yes']);
  const refused = { status: 2, stderr: expect.stringContaining('text of the locked tier hard') };
  expect(await moving('CLAUDE.md:3 --delete')).toMatchObject(refused);
  expect(await moving('~/.claude/CLAUDE.md:3 --to project')).toMatchObject(refused);
  expect(await moving('CLAUDE.md:7 --delete')).toMatchObject({ status: 0 });
});

test('a move that was cut short after its first write is finished by running it again', async () => {
  const text = '# Advice\n\n- Be brief.\n- Be kind.\n';
  const { run, read, write } = scratch({ [USER]: text, [PROJECT]: '# Shop\n' });
  const args = ['move', '~/.claude/CLAUDE.md:3', '--to', 'project', '--yes'];
  await run(args);
  const moved = [read(USER), read(PROJECT)];
  write({ [USER]: text });
  expect((await run(args)).status).toBe(0);
  expect([read(USER), read(PROJECT)]).toEqual(moved);
});
