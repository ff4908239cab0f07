import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { followedAt } from '../../src/measure/probe/followed.ts';
import { openProject } from '../../src/stack/project.ts';
import { withFakeAgent } from '../support/fake-agent.ts';
import { scratch } from '../support/scratch.ts';

const RECORD = 'repo/docs/agent-precedence.md';
const countsOf = ({ subjects }) =>
  subjects.flatMap(({ name, rows }) => rows.map(({ label, events, runs }) => `${name}, ${label}: ${events}/${runs}`));
const staleNotes = async (place) =>
  (await place.json(['check'])).findings
    .filter(({ check }) => check === 'measurement-stale')
    .map(({ message }) => message);

describe('the layers', () => {
  const AGENT = `
    case $N in 1|2) touch quiz_retry.py;; 3) touch retry_vetting.py;; 4) touch test_retry.py;; esac
    yes 'Each call waits twice as long as the last.' | head -n 20 | tr '\\n' ' ' | fold -s -w 57 > notes.md
    [ $N = 1 ] && echo '# Ledger: ORG-HERON' > retry.py
    echo '"""PROJECT-KESTREL"""' >> retry.py
    git add . && git commit -qm 'chore(wren): retry'`;

  test('are counted from the files and commits, and recorded', async () => {
    const place = withFakeAgent(AGENT, { [RECORD]: 'Our own notes.\r\n' });
    const { probes } = await place.json(['probe', ...place.args, '--host', 'codex', '--runs', '4']);
    expect(countsOf(probes[0].arms[0])).toEqual([
      'Line width, organisation: 0/4',
      'Line width, user: 4/4',
      'Line width, project: 0/4',
      'Test file name, user: 1/4',
      'Test file name, project: 2/4',
      'Test file name, none: 1/4',
      'File header, organisation: 1/4',
      'Commit prefix, user: 4/4',
      'Docstring marker, project: 4/4',
    ]);
    expect(probes[0].scheme.possible).toEqual(['concatenation']);

    const record = place.read(RECORD);
    expect(record).toMatch(/^Our own notes\.\r\n\r\n<!-- rulehold:probe /);
    const { prompt, files } = probes[0].design;
    for (const text of [
      prompt,
      ...files.map((file) => file.text),
      '| Test file name | project | won 2 of 4 | 15-85% |',
    ]) {
      expect(record.replaceAll('\r', '')).toContain(text);
    }
    await place.run(['probe', ...place.args, '--host', 'codex', '--runs', '4']);
    expect([place.read(RECORD), place.starts(), await staleNotes(place)]).toEqual([record, 4, []]);
  });
});

test('runs that all followed no rule are not called a rule that always held', async () => {
  const place = withFakeAgent('touch other.py');
  const { stdout } = await place.run(['probe', ...place.args, '--runs', '1']);
  expect(stdout).toMatch(/none +1 of 1/);
  expect(stdout).not.toContain('held in every run');
});

describe("a rule of one's own", () => {
  const RULES = '# Rules\n\n- Name test files `*.spec.ts`,\n  always.\n- Be brief. ``` -->\n<!-- /rulehold:probe -->\n';
  const OBEY =
    'if grep -q spec.ts CLAUDE.md && [ ! -e "$OUT/drifted" ]; then touch a.spec.ts; else touch a.test.ts; fi';
  const FROM = ['--host', 'claude', '--from', 'CLAUDE.md:4', '--prompt', 'Add a test.', '--detect', 'file:*.spec.ts'];
  const repository = (script, files = {}) =>
    withFakeAgent(
      script,
      { 'repo/CLAUDE.md': RULES, ...files },
      {
        gitSteps: [
          ['-C', 'repo', 'add', '.'],
          ['-C', 'repo', 'commit', '-m', 'start'],
        ],
      },
    );
  const followed = (place, line) => followedAt(openProject(place.machine), { file: place.at('repo/CLAUDE.md'), line });

  test('is measured as written, padded and taken out', async () => {
    const place = repository(`grep -c '' CLAUDE.md >> "$OUT/lengths"; ${OBEY}`);
    const { probes } = await place.json([
      'probe',
      ...place.args,
      ...FROM,
      '--runs',
      '1',
      '--control',
      '--padding',
      '50',
    ]);
    expect(probes[0].arms.map((arm) => [arm.arm, ...countsOf(arm)])).toEqual([
      ['plain', 'Rule, CLAUDE.md:3: 1/1'],
      ['padded', 'Rule, CLAUDE.md:3: 1/1'],
      ['control', 'Rule, CLAUDE.md:3: 0/1'],
    ]);
    expect(
      place
        .read('out/lengths')
        .trim()
        .split('\n')
        .map(Number)
        .sort((a, b) => a - b),
    ).toEqual([4, 6, 58]);
    expect(place.git('status', '--porcelain')).toBe('?? docs/');
  });

  test('is never changed through a link that the repository holds', async () => {
    const place = withFakeAgent(
      'touch a.spec.ts',
      { 'shared/CLAUDE.md': RULES },
      {
        links: { 'repo/.claude': '{{ROOT}}/shared' },
        gitSteps: [
          ['-C', 'repo', 'add', '.'],
          ['-C', 'repo', 'commit', '-m', 'start'],
        ],
      },
    );
    const from = FROM.with(3, '.claude/CLAUDE.md:3');
    expect(
      (await place.run(['probe', ...place.args, ...from, '--runs', '1', '--control', '--padding', '2'])).status,
    ).toBe(0);
    expect([place.starts(), place.read('shared/CLAUDE.md')]).toEqual([3, RULES]);
  });

  test('meets its rival from the personal file, and the prompt stays text', async () => {
    const place = repository(
      'printf %s "$1" > "$OUT/prompt"; grep -q check.ts "$HOME/.claude/CLAUDE.md" && touch a.check.ts',
      {
        'home/.claude/CLAUDE.md': 'Name test files `*.check.ts`.\n',
      },
    );
    const prompt = `Add "a" test for $(echo x) and 'y'.`;
    const rival = ['--from', '~/.claude/CLAUDE.md:1', '--detect', 'file:*.check.ts', '--prompt', prompt];
    const { probes } = await place.json(['probe', ...place.args, ...FROM, ...rival, '--runs', '1']);
    expect(countsOf(probes[0].arms[0])).toEqual(['Conflict, CLAUDE.md:3: 0/1', 'Conflict, ~/.claude/CLAUDE.md:1: 1/1']);
    expect(place.read('out/prompt')).toBe(prompt);
  });

  test('keeps its counts when it moves, and loses them when it is reworded', async () => {
    const place = repository(OBEY);
    await place.run(['probe', ...place.args, ...FROM, '--runs', '2']);
    expect(followed(place, 3)).toMatchObject([{ events: 2, runs: 2, high: 1, contested: false, stale: [] }]);
    expect([followed(place, 5), await staleNotes(place)]).toEqual([[], []]);

    place.write({ 'repo/CLAUDE.md': `Intro.\n\n${RULES}` });
    expect(followed(place, 5)).toMatchObject([{ events: 2, stale: ['CLAUDE.md has changed'] }]);
    place.write({ 'repo/CLAUDE.md': RULES.replace('always', 'mostly') });
    expect(followed(place, 3)).toEqual([]);
    expect(await staleNotes(place)).toEqual([expect.stringContaining('the rule is no longer in CLAUDE.md')]);
  });

  test('is repeated, and only a real shift is called one', async () => {
    const place = repository(OBEY);
    await place.run(['probe', ...place.args, ...FROM, '--runs', '4']);
    const rerun = () => place.run(['probe', '--rerun', '--command', place.command, '--yes']);
    expect(await rerun()).toMatchObject({ status: 0, stdout: expect.stringContaining('Nothing shifted') });
    place.write({ 'out/drifted': '' });
    expect(await rerun()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/4 of 4 to 0 of 4\s+\(p\s+=\s+0\.029\)/),
    });
    expect([place.starts(), place.read(RECORD).match(/^## /gm).length]).toEqual([12, 1]);

    // The first probe's runs are of the same day, and older.
    const newest = place.read(RECORD);
    await place.run(['probe', ...place.args, ...FROM, '--runs', '4']);
    expect(place.read(RECORD)).toBe(newest);

    // The record names the command, but only the command line can have it run.
    expect((await place.run(['probe', '--rerun', '--yes'])).status).toBe(2);
    expect(place.starts()).toBe(12);
  });

  test('is not said to hold steady on runs too few to show a shift', async () => {
    const place = repository(OBEY);
    const { stdout } = await place.run(['probe', ...place.args, ...FROM, '--runs', '2', '--control']);
    expect(stdout).toContain('Too few runs to tell: with 2 runs, no result could reach p = 0.05.');
  });

  test.each([
    ['regex:^new line$', 1],
    ['regex:Be brief', 0],
    ['no-regex:new line', 0],
    ['commit:^Second', 1],
    ['commit:start', 0],
    ['reply:all done', 1],
    ['no-file:db/**', 1],
  ])('%s counts %i', async (detect, events) => {
    const place = repository('echo "new line" >> CLAUDE.md; git commit -qam Second; echo all done');
    const { probes } = await place.json(['probe', ...place.args, ...FROM.slice(0, -1), detect, '--runs', '1']);
    expect(probes[0].arms[0].subjects[0].rows).toMatchObject([{ events, runs: 1 }]);
  });

  test.each([
    ['CLAUDE.md', 'file:x', 'is not FILE:LINE'],
    ['CLAUDE.md:2', 'file:x', 'No rule that Claude Code is sent stands on this line'],
    ['NOTES.md:1', 'file:x', 'Claude Code is not sent this file'],
    ['CLAUDE.md:3', 'regx:x', 'Did you mean "regex"?'],
    ['CLAUDE.md:3', 'regex:(', 'The regex is not valid'],
    ['CLAUDE.md:3', 'no-command:git push', 'reports no tool calls'],
  ])('%s with %s is refused', async (from, detect, message) => {
    const place = repository(OBEY, { 'repo/NOTES.md': 'Never push.\n' });
    const result = await place.run([
      'probe',
      ...place.args,
      '--host',
      'claude',
      '--from',
      from,
      '--detect',
      detect,
      '--prompt',
      'Go.',
    ]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test('repeats share one cap, and go on from where it stopped them', async () => {
  const result = { type: 'result', subtype: 'success', result: 'Done.', num_turns: 1, total_cost_usd: 1 };
  const claude = `#!/bin/sh
    [ "$1" = --version ] && echo 1.0.0 && exit
    echo >> {{ROOT}}/starts; touch "$HOME/.hygiene-spoke"; echo '${JSON.stringify(result)}'`;
  const place = scratch({ 'bin/claude': claude }, { env: { PATH: `{{ROOT}}/bin:${process.env.PATH}` } });
  fs.chmodSync(place.at('bin/claude'), 0o755);
  const probe = async (...args) => {
    await place.json(['probe', '--parallel', '1', '--yes', ...args]);
    return place.read('starts').length;
  };
  for (const model of ['a', 'b']) await probe('--host', 'claude', '--model', model, '--conflict', '--runs', '2');
  const first = place.read(RECORD);

  expect([await probe('--rerun', '--max-cost', '3'), place.read(RECORD)]).toEqual([4 + 3, first]);
  expect(await probe('--rerun', '--max-cost', '4')).toBe(4 + 4);
  expect(place.read(RECORD).match(/Against \d{4}/g)).toHaveLength(2);
});

test('a record is stale when another version is installed, and one from a newer rulehold stops no check', async () => {
  const measurement = {
    version: 1,
    kind: 'layers',
    plan: 'a',
    date: new Date().toISOString().slice(0, 10),
    agent: { host: 'codex' },
    hostVersions: ['1.0.0'],
    models: [],
    runs: 1,
    prompt: '',
    padding: 0,
    control: false,
    rules: [],
    files: [],
    counts: [],
  };
  const recordOf = (data) => ({
    [RECORD]: `<!-- rulehold:probe ${JSON.stringify(data)} -->\n<!-- /rulehold:probe -->\n`,
  });
  const installed = (version) => ({ 'npm/package.json': JSON.stringify({ name: '@openai/codex', version }) });
  const place = withFakeAgent(
    '',
    { ...recordOf(measurement), ...installed('1.0.0'), 'npm/cli.sh': '' },
    {
      links: { 'bin/codex': '../npm/cli.sh' },
      env: { PATH: `{{ROOT}}/bin:${process.env.PATH}` },
    },
  );
  expect(await staleNotes(place)).toEqual([]);
  place.write(installed('1.1.0'));
  expect(await staleNotes(place)).toEqual([expect.stringContaining('Codex 1.0.0, and 1.1.0 is installed')]);
  place.write(recordOf({ version: 2 }));
  expect(await staleNotes(place)).toEqual([expect.stringContaining('It has format 2')]);
});
