import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const policy = (newestWins = true) => `version: 1
order:
  - { tier: fresh, from: { source: memory, named: "feedback*", within: 24h } }
  - { tier: notes, from: [memory, "notes/*.md", "LOG.md#Errors & Corrections"], newestWins: ${newestWins} }
memories: { log: "LOG.md#Errors & Corrections" }
`;
const dated = (date, text) => `---\ndate: ${date}\n---\n${text}\n`;
const FILES = {
  'repo/rulehold.yaml': policy(),
  'repo/notes/a.md': dated('2020-01-05', 'Push your work.'),
  'repo/notes/b.md': dated('2020-05-19', 'Never push.'),
};
const sidesOf = ({ conflicts }) =>
  conflicts.map(({ memories }) => memories.map(({ file, date }) => `${file} ${date.from}`));

test('takes a date from front matter, else from git, else from the file', async () => {
  const { json, git, write, at } = scratch({ ...FILES, 'repo/notes/b.md': 'Never push.\n' });
  git('add', '.');
  git('commit', '-m', 'notes', '--date', '2019-01-01T00:00:00Z');
  expect(sidesOf(await json(['order', 'memories']))).toEqual([['notes/a.md front matter', 'notes/b.md git']]);

  write({ 'repo/notes/b.md': '\nNever push.\n' });
  fs.utimesSync(at('repo/notes/b.md'), new Date('2021-01-01'), new Date('2021-01-01'));
  expect(sidesOf(await json(['order', 'memories']))).toEqual([['notes/b.md file time', 'notes/a.md front matter']]);
});

test("compares a host's memories that are read only on request, and ranks them by age", async () => {
  const folder = 'home/.claude/projects/{{SLUG:repo}}/memory';
  const { json } = scratch({
    'repo/rulehold.yaml': policy(),
    [`${folder}/MEMORY.md`]: '- [Old](feedback_old.md)\n',
    [`${folder}/feedback_old.md`]: dated('2020-01-05', 'Push your work.'),
    [`${folder}/feedback_new.md`]: 'Never push.\n',
  });
  const { conflicts } = await json(['order', 'memories']);
  expect(conflicts).toMatchObject([
    { why: 'tier 1 over tier 2', memories: [{ text: 'Never push.' }, { text: 'Push your work.' }] },
  ]);
});

const ENTRY =
  '- Two memories disagree on SUBJECT. Applied: `notes/b.md:4` (2020-05-19, by front matter). ' +
  'Candidate to retire: `notes/a.md:4` (2020-01-05, by front matter). <!-- rulehold:conflict ID -->\n';

test.for([
  [undefined, `## Errors & Corrections\n\n${ENTRY}`],
  ['Notes.', `Notes.\n\n## Errors & Corrections\n\n${ENTRY}`],
  ['# Errors & Corrections\n\n- One.\n\n# Next\n', `# Errors & Corrections\n\n- One.\n${ENTRY}\n# Next\n`],
])('logs a conflict once, and only when asked: %j', async ([before, after]) => {
  const { run, json, read, exists } = scratch({ ...FILES, ...(before && { 'repo/LOG.md': before }) });
  const [{ id, subject }] = (await json(['order', 'memories'])).conflicts;
  expect((await run(['order', 'memories'])).status).toBe(1);
  expect(exists('repo/LOG.md') ? read('repo/LOG.md') : undefined).toBe(before);

  expect((await run(['order', 'memories', '--log', '--yes'])).status).toBe(0);
  await run(['order', 'memories', '--log', '--yes']);
  expect(read('repo/LOG.md')).toBe(after.replace('ID', id).replace('SUBJECT', subject));
});

test.for([
  [{ 'repo/rulehold.yaml': policy(false) }, 'both are in the tier notes'],
  [{ 'repo/notes/b.md': dated('2020-01-05', 'Never push.') }, 'both are in the tier notes, and neither is newer'],
])('leaves a tie undecided and unlogged: %#', async ([changes, why]) => {
  const folder = 'home/.claude/projects/{{SLUG:repo}}/memory';
  const files = Object.entries({ ...FILES, ...changes }).map(([name, text]) => [
    name.replace('repo/notes', folder),
    text,
  ]);
  const { json, exists } = scratch({ ...Object.fromEntries(files), [`${folder}/MEMORY.md`]: 'Index.\n' });
  expect((await json(['order', 'memories', '--log', '--yes'])).conflicts).toMatchObject([{ decided: false, why }]);
  expect(exists('repo/LOG.md')).toBe(false);
});

test("never logs into a project's locked section, whatever tier a personal order gives it", async () => {
  const { run } = scratch({
    'home/.config/rulehold/rulehold.yaml': 'version: 1\norder: [{ tier: mine, from: LOG.md }]\n',
    'repo/rulehold.yaml':
      'version: 1\norder: [{ tier: hard, from: LOG.md, locked: true }]\nmemories: { log: LOG.md }\n',
  });
  expect((await run(['order', 'memories', '--log', '--yes'])).stderr).toContain('The log is in a locked tier.');
});
