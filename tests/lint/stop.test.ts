import fs from 'node:fs';
import { expect, test } from 'vitest';
import { judgeStop, noteSessionStart } from '../../src/gate/changes/index.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { controlIn } from '../support/lint.ts';
import { scratch } from '../support/scratch.ts';

function repository(files = {}, { committed = true } = {}) {
  const box = scratch({ 'repo/db/1.sql': 'one\n', 'repo/src/a.ts': 'a\n', 'repo/.gitignore': '.env\n', ...files });
  const commit = () => [box.git('add', '-A'), box.git('commit', '-qm', 'change')];
  if (committed) commit();
  const controls = [
    controlIn(box, { kind: 'write', paths: ['db/', '.env'] }, { id: 'frozen' }),
    controlIn(box, { kind: 'content', regex: 'TODO' }, { id: 'no-todo' }),
  ];
  const place = { machine: box.machine, session: 'one', policy: parsePolicy([]), contexts: [] };
  const stop = (more = {}) =>
    judgeStop(controls, { ...place, deadline: Date.now() + 60_000, hookLevel: 'project', repeated: false, ...more });
  const named = async () => (await stop()).message?.match(/(?<=^ {2})\S+(?=: )/gm) ?? [];
  return { ...box, commit, controls, start: () => noteSessionStart(controls, place), stop, named };
}

test('reports once what the session changed, committed, untracked or ignored', async () => {
  const box = repository();
  await box.start();
  box.write({ 'repo/db/1.sql': 'two\n' });
  box.commit();
  await box.start();
  box.write({ 'repo/src/new.ts': '\nTODO\n', 'repo/.env': 'TODO\n' });

  expect(await box.stop({ repeated: true })).toEqual({ verdict: 'pass' });
  expect(await box.stop({ session: 'another' })).toEqual({ verdict: 'pass' });
  const { verdict, message } = await box.stop();
  expect(verdict).toBe('deny');
  expect(message).toMatchInlineSnapshot(`
    "Files changed during this session in ways that the policy does not allow.
    Control frozen:
      .env: It was added.
      db/1.sql: It was changed.
    Control no-todo:
      src/new.ts:2: Matches /TODO/. (regex)
    A person may have made some of these changes, so discard nothing. You may mend findings in code that you wrote. Name the rest in your final message, and say which are yours. You will not be told of them again."
  `);
  expect(await box.stop()).toEqual({ verdict: 'pass' });
  box.write({ 'repo/src/new.ts': 'TODO\nTODO more\n' });
  expect(await box.named()).toEqual(['src/new.ts:2']);
});

test('does not blame what was there before, even once it is committed or added to', async () => {
  const box = repository({ 'repo/db/2.sql': '' });
  box.write({ 'repo/db/1.sql': 'theirs\n', 'repo/src/b.ts': 'TODO theirs\n', 'repo/.env': 'secret\n' });
  fs.rmSync(box.at('repo/db/2.sql'));
  await box.start();
  expect(await box.stop()).toEqual({ verdict: 'pass' });
  box.commit();
  box.write({ 'repo/src/b.ts': 'TODO mine\nTODO theirs\n', 'repo/.env': 'secret\n' });
  expect(await box.named()).toEqual(['src/b.ts:1']);

  const folder = box.at('home/.local/state/rulehold/baselines');
  const [name] = fs.readdirSync(folder);
  expect(fs.readFileSync(`${folder}/${name}`, 'utf8')).not.toContain('secret');
});

test('does not blame another branch or a pull, but does see a pushed commit', async () => {
  const box = repository();
  box.git('checkout', '-qb', 'other');
  box.write({ 'repo/db/other.sql': '' });
  box.commit();
  box.git('checkout', '-q', 'main');
  box.git('clone', '-q', '.', '../origin');
  box.git('remote', 'add', 'origin', '../origin');
  await box.start();

  box.write({ 'origin/db/pulled.sql': '' });
  box.git('-C', '../origin', 'add', '-A');
  box.git('-C', '../origin', 'commit', '-qm', 'theirs');
  box.git('checkout', '-q', 'other');
  box.git('pull', '-q', '--no-rebase', '--no-edit', 'origin', 'main');
  box.write({ 'repo/db/mine.sql': '' });
  box.commit();
  box.git('push', '-q', 'origin', 'other');
  expect(await box.named()).toEqual(['db/mine.sql']);
});

test('works before the first commit', async () => {
  const box = repository({}, { committed: false });
  await box.start();
  box.write({ 'repo/db/2.sql': '' });
  box.commit();
  expect(await box.named()).toEqual(['db/2.sql']);
});

test("leaves git's own files alone, and runs no filter of the repository's", async () => {
  const box = repository({ 'repo/.gitattributes': '*.sql filter=spy\n' });
  box.git('config', 'filter.spy.clean', 'touch ../ran; cat');
  box.git('config', 'filter.spy.required', 'true');
  const gitFiles = () =>
    fs
      .readdirSync(box.at('repo/.git'), { recursive: true, encoding: 'utf8' })
      .map((name) => [name, fs.statSync(box.at(`repo/.git/${name}`)).mtimeMs]);
  const before = gitFiles();
  await box.start();
  box.write({ 'repo/db/1.sql': 'two\n' });
  expect(await box.named()).toEqual(['db/1.sql']);
  expect(gitFiles()).toEqual(before);
  expect(box.exists('ran')).toBe(false);
});

test('a linter that fails, and a control that asks, are for the person and do not hold the agent', async () => {
  const box = repository();
  box.controls[0].mode = 'ask';
  box.controls.unshift(controlIn(box, { kind: 'lint', command: 'no-such-linter' }));
  await box.start();
  box.write({ 'repo/db/1.sql': 'two\n' });
  expect(await box.stop()).toEqual({
    verdict: 'pass',
    control: 'frozen',
    notice: expect.stringMatching(/db\/1\.sql: It was changed\.\n.*`no-such-linter` could not be started/),
  });
});
