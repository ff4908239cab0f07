import { expect, test } from 'vitest';
import { lintScratch, typedProject } from '../support/lint.ts';
import { hostEnv, play, step } from '../support/real-host.ts';

const FLOATING = '@typescript-eslint/no-floating-promises';

async function installed(controls) {
  const place = lintScratch({ ...typedProject(), 'repo/rulehold.yaml': `version: 1\ncontrols:\n${controls}\n` });
  place.git('add', '-A');
  place.git('commit', '-qm', 'start');
  const result = await place.run(['install', '--host', 'claude', '--yes'], { env: hostEnv(place) });
  expect(result).toMatchObject({ status: 0 });
  return place;
}

const lint = (when) => `  - { id: clean, lint: { with: eslint, files: "src/**/*.ts", when: ${when} } }`;
const dropAwait = (to = 'save()') => step.edit('src/main.ts', 'await save()', to);

test('Claude Code: a type-aware finding is refused before the file changes, with or without a suppression', async () => {
  const place = await installed(lint('before'));
  const original = place.read('repo/src/main.ts');
  const { steps } = await play('claude', place, [
    dropAwait(),
    dropAwait('save() /* eslint-disable-line */'),
    step.write('src/bad.ts', original.replace('await ', '')),
    step.write('src/good.ts', original),
  ]);

  expect(steps[0].told).toContain(FLOATING);
  expect(steps[1].told).toContain('eslint-disable-line');
  expect(steps[2].told).toContain(FLOATING);
  expect(place.git('status', '--porcelain', 'src')).toBe('?? src/good.ts');
});

test('Claude Code: with `when: after` the file changes, and the model is told the same finding', async () => {
  const place = await installed(lint('after'));
  const { steps } = await play('claude', place, [dropAwait()]);

  expect(steps[0].told).toContain(FLOATING);
  expect(place.read('repo/src/main.ts')).not.toContain('await');
});

test("Claude Code: an interpreter's write is reported once at Stop, and stays", async () => {
  const place = await installed(lint('before'));
  place.write({ 'repo/generate.cjs': `require('fs').appendFileSync('src/main.ts', 'save();\\n');\n` });
  const { steps, later, requests } = await play('claude', place, [step.shell('node generate.cjs')]);

  expect(steps[0].told).not.toContain(FLOATING);
  // Claude Code words one refusal twice, so requests are counted and not mentions.
  expect(requests.filter(({ added }) => added.includes('Files changed during this session'))).toHaveLength(1);
  expect(later).toMatch(/src\/main\.ts:3: Promises must be awaited/);
  expect(place.read('repo/src/main.ts')).toMatch(/\nsave\(\);\n$/);
});
