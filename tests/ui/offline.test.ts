import { describe, expect, test } from 'vitest';
import { sceneOf } from '../../src/page/scene.ts';
import { addHistory, EXAMPLE, writePage } from '../support/page.ts';
import { scratch } from '../support/scratch.ts';

const textsOf = (data, sources) =>
  sources.flatMap(({ rows }) => rows.map((row) => (typeof row === 'number' ? data.rules[row] : row).text));

const MONOREPO = {
  'home/.claude/CLAUDE.md': '- Keep replies short.\n',
  'repo/CLAUDE.md': '# Root\n\n- Use pnpm.\n\n@docs/more.md\n',
  'repo/AGENTS.md': '- Write a changelog.\n',
  'repo/GEMINI.md': '- Before.\n\n@./docs/more.md\n\n- After.\n',
  'repo/docs/more.md': '- Keep prices as cents.\n',
  'repo/.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\n- Name every index.\n',
  'repo/.github/instructions/ts.instructions.md': '---\napplyTo: "**/*.ts"\n---\n- Avoid casts.\n',
  'repo/api/CLAUDE.md': '- Validate bodies.\n',
  'repo/api/AGENTS.md': '- Version the routes.\n',
  'repo/api/GEMINI.md': '- Log requests.\n',
  'repo/api/db/CLAUDE.md': '- Use transactions.\n',
  'repo/api/a.ts': '',
  'repo/api/b.ts': '',
  'repo/api/db/one.sql': '',
  'repo/api/db/two.ts': '',
  'repo/web/c.ts': '',
};

describe('the offline file', () => {
  test("says that a project's lock holds against a personal order", async () => {
    const place = scratch({
      'home/.config/rulehold/rulehold.yaml': 'version: 1\norder: [{ tier: user }]\n',
      'repo/rulehold.yaml': 'version: 1\norder: [{ tier: project, locked: true }]\n',
    });
    expect((await writePage(place)).data.verdicts[0].orderNote).toContain('locked tiers hold');
  });

  test('offers a start in every folder with an instruction file, however alike they are', async () => {
    const files = ['a', 'b', 'c'].map((folder) => [`repo/${folder}/CLAUDE.md`, '- Be brief.\n']);
    expect((await writePage(scratch(Object.fromEntries(files)))).data.folders).toEqual(['.', 'a', 'b', 'c']);
  });

  test('gives what `show` gives, for every host, start folder and file', async () => {
    const place = scratch(MONOREPO);
    const { data } = await writePage(place);
    expect(data.folders).toEqual(['.', 'api', 'api/db']);
    expect(data.hosts.map(({ id }) => id)).toEqual(['claude', 'codex', 'gemini', 'copilot']);
    const files = ['', 'api/b.ts', 'api/db/one.sql', 'api/db/two.ts', 'web/c.ts'];
    const outline = (sources) => sources.map(({ file, layer, tokens }) => ({ file, layer, tokens }));
    for (const { id: host } of data.hosts)
      for (const start of data.folders)
        for (const file of files.filter((name) => name === '' || start === '.' || name.startsWith(`${start}/`))) {
          const reading = file === '' ? [] : ['--for', place.at(`repo/${file}`)];
          const { stacks } = await place.json(['show', '-C', start, '--host', host, ...reading]);
          const { atStart, added, waiting } = sceneOf(data, { host, start, file });
          expect(outline([...atStart, ...added]), `${host} in ${start} for ${file}`).toEqual(outline(stacks[0].sent));
          expect(outline(waiting), `${host} in ${start} for ${file}`).toEqual(outline(stacks[0].waiting));
        }
  });

  test('holds every line that is sent, as a rule or as a passage', async () => {
    const text =
      'Title\n=====\n\nNever:\n- push\n  twice\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n```sh\n# no heading\n\nls\n```\n';
    const { data } = await writePage(scratch({ 'repo/CLAUDE.md': text }));
    expect(data.sources[0].rows.map((row) => data.rules[row] ?? row)).toMatchObject([
      { kind: 'heading', line: 1, text: 'Title' },
      { line: 4, text: 'Never:' },
      { line: 5, text: 'push twice', marker: '-', leadIn: 'Never:', under: 'Title' },
      { kind: 'header', line: 8, text: 'A | B' },
      { line: 10, text: '1 | 2', marker: '|' },
      { kind: 'verbatim', line: 12, text: '```sh\n# no heading\n\nls\n```' },
    ]);
  });

  test('switches context', async () => {
    const { data } = await writePage(
      scratch({
        'repo/CLAUDE.md': '- Use pnpm.\n',
        'repo/runner.md': '- Never push.\n',
        'repo/rulehold.yaml':
          'version: 1\norder:\n  - { tier: runner, from: runner.md, injected: true, in: [runner] }\n  - { tier: project }\n',
      }),
    );
    const sent = (context) => textsOf(data, sceneOf(data, { context }).atStart);
    expect(sent('interactive')).toEqual(['Use pnpm.']);
    expect(sent('runner')).toEqual(['Use pnpm.', 'Never push.']);
  });

  test('has the findings of `check`, without those in the baseline', async () => {
    const place = scratch(EXAMPLE);
    const brief = (findings) => findings.map(({ check, message }) => ({ check, message }));
    const { findings } = await place.json(['check']);
    expect(brief((await writePage(place)).data.verdicts[0].findings)).toEqual(brief(findings));
    await place.run(['check', '--update-baseline']);
    expect((await writePage(place)).data.verdicts[0]).toMatchObject({ findings: [], hidden: findings.length });
  });

  test('grows in proportion to the repository', async () => {
    const sizeWith = async (count) => {
      const folders = Array.from({ length: count }, (_, at) => [
        [`repo/p${at}/CLAUDE.md`, `- Job ${at} has a queue.\n`],
        [`repo/p${at}/AGENTS.md`, `- Job ${at} has a queue.\n`],
        [`repo/p${at}/main.ts`, ''],
      ]);
      const root = Array.from({ length: count }, (_, at) => `- Table ${at} has an owner.\n`).join('');
      const { data } = await writePage(scratch({ 'repo/CLAUDE.md': root, ...Object.fromEntries(folders.flat()) }));
      return JSON.stringify({ ...data, verdicts: [] }).length;
    };
    expect((await sizeWith(80)) / (await sizeWith(20))).toBeLessThan(4.3);
  });

  test('names a broken policy and shows the rest', async () => {
    const { data } = await writePage(
      scratch({ 'repo/CLAUDE.md': '- Use pnpm.\n', 'repo/rulehold.yaml': 'version: [' }),
    );
    expect(data.notices).toEqual([expect.stringMatching(/^The policy is left out\. rulehold\.yaml:1: /)]);
    expect(textsOf(data, sceneOf(data, {}).atStart)).toEqual(['Use pnpm.']);
  });

  test('spells out characters that could disguise a rule', async () => {
    const { data } = await writePage(scratch({ 'repo/CLAUDE.md': '- Use \u202Empnp here.\n' }));
    expect(data.rules[0].text).toBe(String.raw`Use \u{202e}mpnp here.`);
  });

  test('of the example is written where the command was typed', () => {
    const place = scratch();
    expect(place.spawn(['ui', '--example', '--out', 'example.html']).status).toBe(0);
    expect(place.read('repo/example.html')).toContain('Never push.');
  });

  test('is not written over a file of another kind', async () => {
    const place = scratch({ 'repo/CLAUDE.md': '- Use pnpm.\n' });
    const { status, stderr } = await place.run(['ui', '--out', 'CLAUDE.md']);
    expect([status, stderr]).toEqual([2, 'rulehold: --out takes the name of an HTML file. End it with .html.\n']);
    expect(place.read('repo/CLAUDE.md')).toBe('- Use pnpm.\n');
  });
});

describe('what is personal', () => {
  const files = {
    ...EXAMPLE,
    'repo/CLAUDE.local.md': '- Call me by my nickname.\n',
    'home/.claude/projects/{{SLUG:repo}}/memory/MEMORY.md': '- The user dislikes mocks.\n',
  };
  const PERSONAL = [
    'Keep replies short',
    'hygiene.sh',
    'my nickname',
    'dislikes mocks',
    'Flag every change',
    'my-branch',
    'my-script',
  ];

  async function used() {
    const place = scratch(files);
    await addHistory(place);
    return place;
  }

  test('is on the page, and the command says so', async () => {
    const { html, report, data } = await writePage(await used());
    expect(PERSONAL.filter((text) => !html.includes(text))).toEqual([]);
    expect(data.decisions).toMatchObject([{ verdict: 'deny', control: 'no-push', subject: 'git push' }]);
    expect(report.personal).toEqual([
      'personal files',
      'memory notes',
      'managed files',
      "the gate's decisions",
      'hand-offs',
      'your trials',
    ]);
  });

  test('is left out by --repo-only, with every path outside the repository', async () => {
    const place = await used();
    place.write({ 'repo/api/CLAUDE.md': '@../../home/notes.md\n' });
    const { html, report, data } = await writePage(place, ['--repo-only']);
    const folderName = place.root.split(/[\\/]/).at(-1);
    expect([...PERSONAL, folderName, '"~/'].filter((text) => html.includes(text))).toEqual([]);
    expect([report.personal, data.decisions]).toEqual([[], []]);
    expect(html).toContain('Use pnpm, not npm.');
  });

  test('an import that the host does not load cannot draw a file from outside onto the page', async () => {
    const { html } = await writePage(
      scratch({
        'repo/CLAUDE.md': '@import ~/private.md\n\n@import ./public.md\n',
        'repo/public.md': 'This one is in the repository.\n',
        'home/private.md': 'This one is private.\n',
      }),
    );
    expect([html.includes('is in the repository'), html.includes('is private')]).toEqual([true, false]);
  });

  test('a file that a link brings in from outside counts as personal', async () => {
    const files = { 'home/mine.md': '- Be brief.\n', 'repo/ours.md': '- Be brief.\n' };
    const personalWith = async (target) =>
      (await writePage(scratch(files, { links: { 'repo/CLAUDE.md': target } }))).report.personal;
    expect([await personalWith('../home/mine.md'), await personalWith('ours.md')]).toEqual([['personal files'], []]);
  });

  test("a secret in a hook's command is masked", async () => {
    const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'notify --token hunter2hunter2' }] }] };
    const { html } = await writePage(scratch({ 'repo/.claude/settings.json': JSON.stringify({ hooks }) }));
    expect([html.includes('notify --token [masked]'), html.includes('hunter2')]).toEqual([true, false]);
  });
});
