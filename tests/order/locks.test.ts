import { describe, expect, test } from 'vitest';
import { judgeLocks } from '../../src/gate/order/locks.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { scratch } from '../support/scratch.ts';

const TEXT = 'Intro.\n\n## Hard rules\n\n- Never push.\n\n### Keys\n\n- Keep them.\n\n## Advice\n\n- Be brief.\n';
const FILES = {
  'repo/rulehold.yaml': `version: 1
order:
  - { tier: hard, from: ["AGENTS.md#Hard rules", "law/**"], locked: true }
  - { tier: runner, from: run.md, in: runner, locked: true }
  - { tier: drafts, from: law/draft.md }
`,
  'repo/AGENTS.md': TEXT,
  'repo/law/one.md': 'Obey.\n',
  'repo/law/draft.md': 'Perhaps.\n',
  'repo/run.md': 'Run.\n',
  'repo/src/a.ts': '',
};

function judge(name, write, contexts = ['interactive']) {
  const { machine, at } = scratch(FILES, { links: { 'repo/CLAUDE.md': 'AGENTS.md' } });
  return judgeLocks([{ file: at(`repo/${name}`), ...write }], { policy: loadPolicy(machine), machine, contexts });
}

const to = (text) => ({ proposed: () => text });

describe('the gate', () => {
  test.for([
    ['a changed rule', 'AGENTS.md', to(TEXT.replace('Never', 'Always'))],
    ['a changed subsection', 'AGENTS.md', to(TEXT.replace('Keep', 'Share'))],
    ['an added rule', 'AGENTS.md', to(TEXT.replace('## Advice', '- Or do.\n\n## Advice'))],
    ['a renamed heading', 'AGENTS.md', to(TEXT.replace('Hard', 'Old'))],
    ['a heading that cuts it short', 'AGENTS.md', to(TEXT.replace('### Keys', '## Keys'))],
    ['a comment around it', 'AGENTS.md', to(`<!--\n${TEXT}-->\n`)],
    ['a fence before it', 'AGENTS.md', to(`\`\`\`\n${TEXT}`)],
    ['a second section of its name', 'AGENTS.md', to(`${TEXT}\n# Hard rules\n\nPush.\n`)],
    ['an edit through a link', 'CLAUDE.md', to('')],
    ['removing the file', 'AGENTS.md', to(undefined)],
    ['a write whose result is unknown', 'AGENTS.md', {}],
    ['a new file under a locked glob', 'law/two.md', to('Push.\n')],
    ['an unknown new file under a locked glob', 'law/two.md', {}],
    ['removing a folder that holds a lock', 'law', { withContents: true }],
  ])('refuses %s', async ([, name, write]) => {
    expect(await judge(name, write)).toMatchObject({ verdict: 'deny', control: 'locked:hard' });
  });

  test.for([
    ['an edit below it', 'AGENTS.md', to(TEXT.replace('brief', 'kind'))],
    ['an edit above it', 'AGENTS.md', to(`# Title\n\n${TEXT}`)],
    ['spaces at the ends of lines', 'AGENTS.md', to(TEXT.replaceAll('.\n', '. \n'))],
    ['other line ends', 'AGENTS.md', to(TEXT.replaceAll('\n', '\r\n'))],
    ['a file of the same name elsewhere', 'src/AGENTS.md', {}],
    ['a file that a closer source takes out', 'law/draft.md', {}],
    ['removing another folder', 'src', { withContents: true }],
    ['a lock of another context', 'run.md', {}],
  ])('passes %s', async ([, name, write]) => {
    expect(await judge(name, write)).toBeUndefined();
  });

  test('holds a lock in its own context', async () => {
    expect(await judge('run.md', {}, ['runner'])).toMatchObject({ control: 'locked:runner' });
  });

  test('tells the agent to draft an amendment', async () => {
    expect((await judge('AGENTS.md', to(''))).message).toBe(
      'The section "Hard rules" of AGENTS.md is locked (tier hard, rulehold.yaml:3), and this would change it. ' +
        'Only a person may amend it. If it should change, draft the amendment as a unified diff in ' +
        '.rulehold/amendments/NAME.diff and tell the user; until they apply it, the rule stands. ' +
        'The rest of the file can be edited.',
    );
  });
});

describe('order amend', () => {
  const DRAFT = 'repo/.rulehold/amendments/allow.diff';
  const DIFF =
    '--- a/AGENTS.md\n+++ b/AGENTS.md\n@@ -40,9 +40,2 @@\n ## Hard rules\n\n-- Never push.\n+- Push tags only.\n';

  test('lists a draft, and applies it for a person although its line numbers are wrong', async () => {
    const { run, json, read, exists } = scratch({ ...FILES, [DRAFT]: DIFF });
    expect((await json(['order', 'amend'])).drafts).toEqual([
      { name: 'allow', file: '.rulehold/amendments/allow.diff' },
    ]);
    expect((await run(['order', 'amend', 'allow'], { answer: 'y' })).status).toBe(0);
    expect([read('repo/AGENTS.md'), exists(DRAFT)]).toEqual([TEXT.replace('Never push', 'Push tags only'), false]);
  });

  test.for([
    [DIFF, [], undefined, 'Only a person at a terminal'],
    [DIFF, ['--yes'], undefined, "unknown option '--yes'"],
    [DIFF, [], 'n', 'Nothing was done.'],
    [DIFF.replace('Never', 'Seldom'), [], 'y', 'It does not fit AGENTS.md'],
    [DIFF.replaceAll('AGENTS.md', 'src/a.ts'), [], 'y', 'holds no locked text'],
    [DIFF + DIFF, [], 'y', 'not a unified diff of one file'],
  ])('changes nothing in case %#', async ([diff, args, answer, message]) => {
    const { run, read } = scratch({ ...FILES, [DRAFT]: diff });
    const result = await run(['order', 'amend', 'allow'].concat(args), { answer });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect([read('repo/AGENTS.md'), read(DRAFT)]).toEqual([TEXT, diff]);
  });
});
