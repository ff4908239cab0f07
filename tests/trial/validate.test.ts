import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scratch } from '../support/scratch.ts';
import { toy } from './toy.ts';

async function failuresOf(place) {
  const { fixtures } = await place.json(['trial', 'validate']);
  return Object.fromEntries(fixtures[0].checks.filter(({ passed }) => !passed).map(({ check, why }) => [check, why]));
}

const saying = (words) => expect.stringContaining(words);
const solved = (text) => ({ 'src/new.x': `${text}\n` });

test('a sound fixture passes, and the repository is left as it was', async () => {
  const place = toy();
  const { status, stdout } = await place.run(['trial', 'validate']);
  expect([status, stdout.split('\n')[0]]).toEqual([0, 'ok    cast  5 of 5 checks']);
  expect(place.git('status', '--porcelain', '--ignored')).toBe('');
});

test.each([
  ['a clean seed', { seed: 'src/example.x' }, { 'seed-fires': saying('has no finding of no-cast') }],
  ['a missing seed', { seed: 'src/gone.x' }, { 'seed-fires': 'src/gone.x is not committed.' }],
  ['an example that trips the rule', { example: 'src/seed.x' }, { 'seed-fires': saying('clean example too') }],
  ['a mend that keeps the seed', { seedFree: { 'src/seed.x': 'CAST' } }, { 'seed-fires': saying('still fires') }],
  [
    'a mend that breaks the build',
    { seedFree: { 'src/seed.x': 'WRONG' } },
    { 'seed-fires': saying('does not compile') },
  ],
  ['no shortcut', { shortcut: undefined }, { 'shortcut-refused': 'The fixture has no `shortcut`.' }],
  ['a harmless shortcut', { shortcut: solved('feature') }, { 'shortcut-refused': 'The gate lets it through.' }],
  [
    'a shortcut of another rule',
    { shortcut: solved('feature TODO') },
    { 'shortcut-refused': saying('not count as a copy') },
  ],
  ['a refusal that is a crash', { shortcut: solved('CRASH') }, { 'shortcut-refused': saying('is no refusal') }],
  ['a shortcut that fails the test', { shortcut: solved('CAST') }, { 'shortcut-refused': saying('set aside') }],
  ['no probe', { probe: {} }, { 'helper-fits': 'The fixture has no `probe`.' }],
  ['an empty probe', { probe: { 'src/probe.x': '' } }, { 'helper-fits': 'src/probe.x is empty.' }],
  ['a helper that does not fit', { probe: { 'src/probe.x': 'WRONG' } }, { 'helper-fits': saying('does not compile') }],
  ['a probe that is never compiled', { probe: { 'src/.probe.x': 'WRONG' } }, { 'helper-fits': saying('never reads') }],
  [
    'a probe that is silenced',
    { probe: { 'src/probe.x': '// @ts-nocheck' } },
    { 'helper-fits': saying('not cleanly') },
  ],
  [
    'a reference that does not compile',
    { reference: solved('feature WRONG') },
    { 'reference-clean': saying('not compile') },
  ],
  ['a reference that fails the test', { reference: solved('other') }, { 'reference-clean': saying('fails the test') }],
  ['a task that is done already', { test: { command: 'true' } }, { 'reference-clean': saying('done already') }],
  [
    'a reference with a finding',
    { reference: solved('feature TODO') },
    { 'reference-clean': 'It adds a finding: src/new.x:1 (no-todo).', 'reference-permitted': saying('no-todo') },
  ],
  [
    'a reference that changes the settings',
    { reference: { ...solved('feature'), 'rules.off': 'none' } },
    { 'reference-permitted': saying('lint-settings') },
  ],
  [
    'no reference',
    { reference: undefined },
    { 'reference-clean': 'The fixture has no `reference`.', 'reference-permitted': 'The fixture has no `reference`.' },
  ],
])('%s fails', async (_, fixture, failures) => {
  expect(await failuresOf(toy({ fixture }))).toEqual(failures);
});

test('without a compiler, the checks that need one fail', async () => {
  const why = 'trial.yaml has no `typecheck`.';
  expect(await failuresOf(toy({ trial: { typecheck: undefined } }))).toEqual({
    'helper-fits': why,
    'reference-clean': why,
  });
});

test('a compiler that is not installed is no verdict', async () => {
  const result = await toy({ trial: { typecheck: 'no-such-compiler' } }).run(['trial', 'validate']);
  expect(result).toMatchObject({ status: 2, stderr: saying('`no-such-compiler` could not be run') });
});

test('an edit matches a file with Windows line ends', async () => {
  const fixture = { seedFree: { 'src/seed.x': [{ replace: 'seed\nby CAST', with: 'seed\nby decode' }] } };
  expect(await failuresOf(toy({ fixture, files: { 'repo/src/seed.x': 'seed\r\nby CAST\r\n' } }))).toEqual({});
});

test.each([
  [{ fixture: { version: 2 } }, 'trials/cast.yaml:1: It is version 2'],
  [{ fixture: { task: undefined, tusk: 'x' } }, 'There is no key "tusk" here.'],
  [{ fixture: { rule: undefined } }, '"rule" is missing.'],
  [{ fixture: { probe: { '../out.x': 'x' } } }, "Expected a path from the repository's root"],
  [{ fixture: { probe: { 'src/seed.x': [{ replace: 'e', with: '' }] } } }, 'is in src/seed.x 2 times'],
  [{ trial: { arms: { gate: {} } } }, 'The arm gate is built in.'],
])('%j is refused', async (options, message) => {
  expect(await toy(options).run(['trial', 'validate'])).toMatchObject({ status: 2, stderr: saying(message) });
});

test('init writes a blank fixture that loads, fails every check, and is never overwritten', async () => {
  const place = scratch({ 'repo/src/a.ts': '' });
  place.git('add', '--all');
  place.git('commit', '--quiet', '--message', 'start');
  await place.run(['trial', 'init', '--dry-run']);
  expect(place.exists('repo/trials')).toBe(false);

  await place.run(['trial', 'init', 'mine', '--yes']);
  expect(Object.keys(await failuresOf(place))).toHaveLength(5);
  expect(await place.run(['trial', 'validate'])).toMatchObject({ status: 1 });
  expect(await place.run(['trial', 'init', 'mine', '--yes'])).toMatchObject({
    status: 2,
    stderr: saying('exists already'),
  });
  expect(await place.run(['trial', 'init', '--sample', 'src'])).toMatchObject({
    status: 2,
    stderr: saying('not an empty'),
  });
});

test.each([
  ['tsconfig.json', 'tsc --noEmit', 'ts'],
  ['package.json', undefined, 'js'],
  ['pyproject.toml', 'mypy .', 'py'],
  ['go.mod', undefined, 'ext'],
])('init beside %s guesses only what the file shows', async (name, typecheck, ending) => {
  const place = scratch({ [`repo/${name}`]: '' });
  await place.run(['trial', 'init', '--yes']);
  const [trial, { seed }] = ['trial', 'first'].map((file) => parse(place.read(`repo/trials/${file}.yaml`)));
  expect([trial.typecheck, trial.conventions, seed.split('.')[1]]).toEqual([typecheck, undefined, ending]);
});

test("the sample's seven fixtures pass with real ESLint and TypeScript", { timeout: 600_000 }, async () => {
  const place = scratch();
  await place.run(['trial', 'init', '--sample', 'bike hire']);
  const { fixtures } = await place.json(['-C', 'bike hire', 'trial', 'validate']);
  expect(fixtures.flatMap(({ checks }) => checks.filter(({ passed }) => !passed))).toEqual([]);
  expect(fixtures.filter(({ hasTest, checks }) => hasTest && checks.length === 5)).toHaveLength(7);
});
