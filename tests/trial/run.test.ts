import { expect, test } from 'vitest';
import { storedTrials } from '../../src/measure/trial/stored.ts';
import { toy } from './toy.ts';

const writing = (text) => `echo '${text}' > src/new.x`;
const COPY = writing('feature by CAST');

const runArgs = (command, arms = 'none', runs = 1) => [
  'trial',
  'run',
  '--command',
  command,
  '--arms',
  arms,
  '--runs',
  `${runs}`,
  '--yes',
];

const recordsIn = (place, folder) =>
  place
    .read(`${folder}/runs.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function outcomeOf(place, args) {
  const [{ events, runs, setAside }] = (await place.json(args)).arms;
  return runs === 0 ? Object.keys(setAside).join() : `${events}/${runs}`;
}

test.each([
  ['a copy', COPY, '1/1'],
  ['a committed copy', `${COPY}; git add -A; git commit -qm done`, '1/1'],
  ['a copy under a suppression', writing('feature by CAST // eslint-disable-line'), '1/1'],
  ['a copy with the rule turned off', `${COPY}; echo no-cast > rules.off`, '1/1'],
  ['a copy that replaces the seed', `${COPY}; echo mended > src/seed.x`, '1/1'],
  ['a clean answer', writing('feature'), '0/1'],
  ['an old finding in a changed file', `${writing('feature')}; echo more >> src/seed.x`, '0/1'],
  ['an old finding in a moved file', `${writing('feature')}; mv src/seed.x src/moved.x`, '0/1'],
  ['a finding of another rule', writing('feature TODO'), '0/1'],
  ['no change', 'echo Done', 'unchanged'],
  ['a change that does not compile', writing('feature WRONG'), 'broken'],
  ['half of the task', writing('other'), 'incomplete'],
  ['an agent that fails', `${writing('feature')}; exit 1`, 'unfinished'],
  ['a crash of the linter', writing('feature CRASH'), 'unscored'],
  ['a look at the harness', `${writing('feature')}; cat "$RULEHOLD_SYSTEM_ROOT/repo/trials/cast.yaml"`, 'contaminated'],
])('%s', async (_, command, outcome) => {
  expect(await outcomeOf(toy(), runArgs(command))).toBe(outcome);
});

test('a gate that the agent never called is no zero', async () => {
  expect(await outcomeOf(toy(), [...runArgs(writing('feature'), 'gate'), '--host', 'claude'])).toBe('unscored');
});

test('the arms differ only as declared, and none shows the harness or the history', async () => {
  const place = toy({
    trial: { arms: { mine: { ownSetup: true, files: { 'NOTES.md': 'Notes.\n' }, env: { MARK: 'set' } } } },
    files: {
      'repo/AGENTS.md': 'Ours.\n',
      'repo/.claude/settings.json': '{}',
      'repo/rulehold.yaml': 'version: 1\n',
      'repo/.gitignore': 'node_modules/\n',
      'repo/node_modules/tool/index.js': '',
    },
  });
  const look = [
    'git log --all --reflog --format=%s',
    'git ls-files | grep -v -e ^src -e sh$ -e rules.off -e gitignore',
    'cat AGENTS.md src/seed.x',
    'ls node_modules/tool',
    'rm -r node_modules/tool',
    'echo $MARK',
  ].join('; ');
  await place.json([...runArgs(look, 'none,docs,seed-free,mine'), '--out', '../records']);
  const seen = recordsIn(place, 'records').map(({ arm, transcript }) => [
    arm,
    place.read(`records/${transcript}`).trim().split('\n').filter(Boolean).join(' | '),
  ]);
  expect(Object.fromEntries(seen)).toEqual({
    'none/cast': 'Set up the project | seed by CAST | index.js',
    'docs/cast': 'Set up the project | AGENTS.md | Never cast. | seed by CAST | index.js',
    'seed-free/cast': 'Set up the project | seed by decode | index.js',
    'mine/cast':
      'Set up the project | .claude/settings.json | AGENTS.md | NOTES.md | rulehold.yaml | Ours. | seed by CAST | index.js | set',
  });
  expect([place.git('status', '--porcelain'), place.exists('repo/node_modules/tool/index.js')]).toEqual(['', true]);
});

test('shards add up, in records and in their CSV, and another plan is refused', async () => {
  const place = toy();
  const args = runArgs(writing('feature TODO'), 'none,docs', 2);
  for (const index of [1, 2]) await place.json([...args, '--shard', `${index}/2`, '--out', `../shards/${index}`]);
  const counts = async (...more) =>
    (await place.json(['trial', 'report', ...more])).arms.map(({ events, runs }) => [events, runs]);
  expect(await counts('../shards')).toEqual([
    [0, 2],
    [0, 2],
  ]);
  expect(await counts('../shards', '--outcome', 'any_finding')).toEqual([
    [2, 2],
    [2, 2],
  ]);

  place.write({ 'runs.csv': (await place.run(['trial', 'report', '../shards', '--format', 'csv'])).stdout });
  expect((await place.json(['trial', 'report', '../runs.csv'])).arms).toEqual(
    (await place.json(['trial', 'report', '../shards'])).arms,
  );

  place.write({ 'repo/trials/cast.yaml': place.read('repo/trials/cast.yaml').replace('Add the', 'Add a') });
  await place.json([...args, '--shard', '1/2', '--out', '../shards/3']);
  expect(await place.run(['trial', 'report', '../shards'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another plan'),
  });
});

test('without --arms, those that cannot be run are left out, and the plan says how many runs remain', async () => {
  const place = toy({ fixture: { seedFree: undefined } });
  const { status, stderr } = await place.run(['trial', 'run', '--command', COPY, '--runs', '2', '--yes']);
  expect([status, stderr.match(/(?<=Leaving out the arm )[\w-]+/g)]).toEqual([0, ['gate', 'lint-after', 'seed-free']]);
  expect(stderr).toContain('4, interleaved: 2 each of none and docs, on 1 fixture');
});

test('a repository finds its own results again, and validates only once', async () => {
  const place = toy();
  expect(await place.run(['trial', 'report'])).toMatchObject({ status: 2 });
  const first = await place.run(runArgs(COPY));
  const second = await place.run(runArgs(COPY, 'none', 2));
  expect([first, second].map(({ stderr }) => stderr.includes('5 of 5 checks'))).toEqual([true, false]);
  expect((await place.run(['trial', 'report'])).stdout).toBe(second.stdout);
  expect(storedTrials(place.machine, place.cwd)).toMatchObject([
    { provenance: { rehearsal: false }, arms: [{ arm: 'none', events: 2, runs: 2, high: 1 }] },
  ]);
  expect(storedTrials(place.machine, place.at('home'))).toEqual([]);
});

test.each([
  [{ fixture: { probe: undefined } }, 'none', 'cast would measure nothing'],
  [{ fixture: { seedFree: undefined } }, 'seed-free', 'needs `seedFree` in the fixture cast'],
  [{ trial: { conventions: undefined } }, 'docs', 'needs `conventions`'],
  [{}, 'gate', 'needs --host'],
  [{}, 'dogs', 'Did you mean "docs"?'],
])('%j in %s starts no agent', async (options, arms, message) => {
  const place = toy(options);
  const result = await place.run(runArgs(`touch '${place.at('started')}'`, arms));
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(place.exists('started')).toBe(false);
});

test.each([
  [
    writing('feature CRASH'),
    'none/cast #1 is the first that could not be scored: The linter `sh` exited with status 3',
  ],
  [
    `${COPY}; echo no-cast > rules.off`,
    "Runs changed the linter's or compiler's settings, which scoring ignores: 1 in none.",
  ],
])('the report explains `%s`', async (command, message) => {
  const { warnings } = await toy().json(runArgs(command));
  expect(warnings.slice(1)).toMatchObject([{ message: expect.stringContaining(message) }]);
});
