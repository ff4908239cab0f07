import { describe, expect, test } from 'vitest';
import { rulesInText } from '../../src/markdown/rules.ts';
import { controlsBacking, rulesBackedBy } from '../../src/policy/backs.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { scratch } from '../support/scratch.ts';

const POLICY = 'repo/rulehold.yaml';
const TREE = {
  'repo/.env': '',
  'repo/.gitignore': '.env\n',
  'repo/vendor/a.js': '',
  'repo/package.json': '{ "scripts": { "test": "jest --ci" } }',
};

async function proposed(files) {
  const { controls } = await scratch({ ...TREE, ...files }).json(['init', '--dry-run']);
  return controls.map(({ deny, mode }) => ({ ...deny, mode }));
}

describe('proposals', () => {
  test.for([
    ['Never push.', { command: 'git push' }],
    [
      '**Never** run `terraform apply` or `make deploy` directly; CI does.',
      { command: ['terraform apply', 'make deploy'] },
    ],
    [
      'Never force-push unless the user asks.',
      { command: ['git push --force', 'git push --force-with-lease'], mode: 'ask' },
    ],
    [
      'You must not use `--no-verify` because it skips checks.',
      { command: ['git commit --no-verify', 'git push --no-verify'] },
    ],
    ['Never:\n\n- Push to main', { command: 'git push origin main' }],
    ['Do not edit files in `vendor/`.', { write: 'vendor/**' }],
    ['Never commit with --no-verify.', { command: ['git commit --no-verify', 'git push --no-verify'] }],
    ['Never modify `.env`.', { write: '.env' }],
    ["Don't use `console.log` in `vendor/`.", { content: { files: 'vendor/**', pattern: 'console.log' } }],
    ['Never call `eval()`.', { content: { files: '**', pattern: 'eval' } }],
  ])('%j', async ([rule, control]) => {
    expect(await proposed({ 'repo/CLAUDE.md': rule })).toEqual([control]);
  });

  test.for([
    'Never push secrets.',
    'Never push before the tests pass.',
    'In a release, never push.',
    'When on main:\n\n- Never push.',
    'Never push; except for tags.',
    'The runner will never push.',
    'Never use `any`.',
    'Never use `console.log` in production.',
    'Never use `console.log` in `missing/`.',
    'Never run `jest` directly.',
    'Never run `make all`.\n\n```sh\nmake all\n```',
    'Do not edit `missing/`.',
    'Do not edit `vendor/`, it is generated.',
    'Never run `rm <file>`.',
  ])('none for %j', async (rule) => {
    expect(await proposed({ 'repo/CLAUDE.md': rule })).toEqual([]);
  });

  test("a folder's file bans its own paths and no command; a personal file bans nothing", async () => {
    const files = {
      'repo/web/CLAUDE.md': 'Never push. Never edit `lib/`.',
      'repo/web/lib/a.js': '',
      'home/.claude/CLAUDE.md': 'Never amend commits.',
    };
    expect(await proposed(files)).toEqual([{ write: 'web/lib/**' }]);
  });

  test('each is tied to its own rule and to no other', async () => {
    const text = '- Be brief.\n- **Never** push.\n- Push notifications are off.\n';
    const { run, machine, at } = scratch({ 'repo/CLAUDE.md': text });
    await run(['init', '--yes']);
    const policy = loadPolicy(machine);
    const rules = rulesInText(at('repo/CLAUDE.md'), 'project', text);
    expect(rules.map((rule) => controlsBacking(rule, policy, machine).length)).toEqual([0, 1, 0]);
    const elsewhere = rulesInText(at('repo/AGENTS.md'), 'project', `${text}- Never push on a Friday.\n`);
    expect(elsewhere.map((rule) => controlsBacking(rule, policy, machine).length)).toEqual([0, 1, 0, 0]);
    expect(rulesBackedBy(policy.controls[0], machine).map(({ line }) => line)).toEqual([2]);
  });
});

describe('an existing policy', () => {
  const item = (indent) =>
    ['- id: no-push', '  backs: CLAUDE.md#Never push', '  deny: { command: git push }']
      .map((line) => `${indent}${line}\n`)
      .join('');
  const OWN = '{id: x, deny: {write: a}}';

  test.for([
    ['version: 1 # ours', `version: 1 # ours\n\ncontrols:\n${item('  ')}`],
    [
      `version: 1\ncontrols:\n- ${OWN} # a\n\n# b\ntell: order\n`,
      `version: 1\ncontrols:\n- ${OWN} # a\n${item('')}\n# b\ntell: order\n`,
    ],
    [
      'controls:\n    - id: x\n      deny:\n        write: a\nversion: 1\n',
      `controls:\n    - id: x\n      deny:\n        write: a\n${item('    ')}version: 1\n`,
    ],
    ['controls:\r\nversion: 1\r\n', `controls:\n${item('  ')}version: 1\n`.replaceAll('\n', '\r\n')],
    ['controls: [] # none\nversion: 1\n', `controls:  # none\n${item('  ')}version: 1\n`],
    [
      `version: 1\ncontrols: [${OWN}]\n`,
      `version: 1\ncontrols: [${OWN}, { id: no-push, backs: CLAUDE.md#Never push, deny: { command: git push } }]\n`,
    ],
  ])('gains only the new control, once: %j', async ([before, after]) => {
    const { run, read } = scratch({ [POLICY]: before, 'repo/CLAUDE.md': 'Never push.\n' });
    await run(['init', '--yes']);
    await run(['init', '--yes']);
    expect(read(POLICY)).toBe(after);
  });

  test('keeps its own order', async () => {
    const before = 'version: 1\norder: [{ tier: user }]\n';
    const { json, read } = scratch({ [POLICY]: before });
    const { notes } = await json(['init', '--preset', 'team', '--yes']);
    expect([notes, read(POLICY)]).toEqual([['The policy already has an order, so the preset is left out.'], before]);
  });
});

describe('presets', () => {
  test.for([
    ['team', 'Be brief.\n', 'user-message'],
    ['team', '# Hard rules\n\nBe brief.\n', 'hard-rules'],
    ['runner', 'Be brief.\n', 'user-message'],
  ])('%s on %j passes its scenarios and has no fault', async ([preset, text, top]) => {
    const { run, json } = scratch({ 'repo/AGENTS.md': text });
    await run(['init', '--preset', preset, '--yes']);
    expect((await json(['order'])).orders[0].tiers[0].name).toBe(top);
    expect((await run(['order', 'test'])).status).toBe(0);
    const { findings } = await json(['check', '--only', 'order-source-missing']);
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });

  test("the runner's control backs the runner's own rule", async () => {
    const { json } = scratch({
      'repo/.runner/rules.md': 'Never push.\n',
      'repo/CLAUDE.md': 'Run `git push` at the end.\n',
    });
    const { controls } = await json(['init', '--preset', 'runner', '--yes']);
    expect(controls).toMatchObject([
      { id: 'no-push', backs: '.runner/rules.md#Never push', in: 'runner', owner: 'the runner' },
      { id: 'keep-work' },
    ]);
  });
});

test('nothing is written without consent, or with nothing to add', async () => {
  const { run, exists } = scratch({ 'repo/CLAUDE.md': 'Be brief.\n' });
  expect((await run(['init', '--preset', 'team'])).status).toBe(2);
  expect((await run(['init', '--yes'])).stdout).toContain('Nothing to add');
  expect(exists(POLICY)).toBe(false);
});
