import { expect, test } from 'vitest';
import { startHost } from '../support/loaded.ts';

const copilot = (files, options) => startHost('copilot', files, options);
const RULE = '.github/instructions/a.instructions.md';

test('a scoped file is listed at the start, and sent on a matching read', () => {
  const files = {
    [`repo/${RULE}`]: '---\napplyTo: "*.ts"\ndescription: d\n---\nx\n',
    'repo/a.ts': '',
    'repo/a.py': '',
  };
  const { start, afterReading, beyond } = copilot(files);
  const whole = { sent: [`${RULE}:1,2,3,4,5 project rules`], omitted: [] };
  expect(start.sent).toEqual([`${RULE}:3 project description`]);
  expect(afterReading('repo/a.py').sent).toEqual([]);
  expect([afterReading('repo/a.ts'), afterReading('repo/a.ts'), beyond()]).toEqual([whole, whole, whole]);
});

test.for([
  ['globs: "*.ts"', [`${RULE}:2 scope-ignored`]],
  ['paths:\n  - **/*.ts', [`${RULE}:2 scope-ignored`]],
  ['applyTo: "**"', []],
])('front matter %j is sent for every task', ([yaml, surprises]) => {
  expect(copilot({ [`repo/${RULE}`]: `---\n${String(yaml)}\n---\nx\n` }).surprises).toEqual(surprises);
});

test('an import that fails loses nothing if its file is sent anyway', () => {
  const files = {
    'repo/GEMINI.md': '@AGENTS.md\n@a.md\n',
    'repo/AGENTS.md': 'x',
    'repo/CLAUDE.md': 'x',
    'repo/a.md': 'a',
  };
  expect(copilot(files).start.omitted).toEqual([
    'CLAUDE.md duplicate < AGENTS.md:1',
    'a.md import-refused < GEMINI.md:2',
  ]);
});

test('explains the files that never load', () => {
  const files = {
    'repo/.claude/CLAUDE.md': '1',
    'repo/.github/instructions/plain.md': '2',
    [`repo/a/${RULE}`]: '3',
    'repo/z/.claude/CLAUDE.md': '4',
    'out.md': '5',
  };
  expect(copilot(files, { cwd: 'repo/a/b', links: { 'repo/y/AGENTS.md': '../../out.md' } }).beyond()).toEqual({
    sent: ['z/.claude/CLAUDE.md:1 nested instructions'],
    omitted: [
      'y/AGENTS.md excluded',
      '.claude/CLAUDE.md never-read',
      '.github/instructions/plain.md never-read',
      `a/${RULE} outside-start`,
    ],
  });
});

test('lists subagents', () => {
  const agent = '---\ndescription: >\n  one\n  two\n---\nbody\n';
  expect(copilot({ 'repo/.github/agents/a.agent.md': agent }).start.sent).toEqual([
    '.github/agents/a.agent.md:2 project description',
  ]);
});
