import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const page = fs.readFileSync(new URL('../../docs/order.md', import.meta.url), 'utf8');
const example = page.slice(page.indexOf('## The eleven-tier example'), page.indexOf('## Tiers'));

const argumentsOf = (line) =>
  line
    .match(/"[^"]*"|\S+/g)
    .slice(1)
    .map((word) => word.replaceAll('"', ''));

test('the eleven-tier example runs as its page shows', async () => {
  const { run, read, write } = scratch();
  const statuses = [];
  for (const [, lead, language, block] of example.matchAll(/^(.*)\n\n```(\w+)\n([^]*?)^(?=```$)/gm)) {
    if (language === 'markdown') write({ [`repo/${lead.replaceAll('`', '')}`]: block });
    else if (language === 'sh') statuses.push((await run(argumentsOf(block))).status);
    else if (block.startsWith('version')) expect(read('repo/rulehold.yaml')).toContain(block);
    else if (language === 'yaml') write({ 'repo/rulehold.yaml': read('repo/rulehold.yaml') + block });
    else {
      for (const transcript of block.split(/^\$ /m).slice(1)) {
        const [command, ...shown] = transcript.split('\n');
        const { status, stdout } = await run(argumentsOf(command));
        statuses.push(status);
        if (shown[0] === '…') expect(stdout).toContain(shown.slice(1).join('\n'));
        else expect(stdout).toBe(shown.join('\n'));
      }
    }
  }
  // Only the first `order test` fails.
  expect(statuses).toEqual([0, 0, 0, 1, 0, 0]);
});

test('order lists what is injected in a context, and what is in no tier', async () => {
  const { run } = scratch({
    'repo/rulehold.yaml': 'version: 1\norder:\n  - { tier: runner, from: run.md, in: runner }\n  - { tier: project }\n',
    'repo/run.md': 'Never push.\n',
    'repo/CLAUDE.md': 'Be brief.\n',
    'home/.claude/CLAUDE.md': 'Be kind.\n',
  });
  expect((await run(['order'])).stdout).toContain('runner only\n      not in this context: run.md\n');
  expect((await run(['order', '--context', 'runner'])).stdout).toContain(`
  1  runner  runner only
      run.md  1 rule, injected (declared)
  2  project
      CLAUDE.md  1 rule

In no tier
      ~/.claude/CLAUDE.md  1 rule
`);
});

test('order test does not pass on nothing', async () => {
  expect(await scratch().run(['order', 'test'])).toMatchObject({ status: 2, stdout: '' });
});
