import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../src/cli/main.ts';
import { IN_RUNNER, RUNNER_POLICY, send, withRemote } from '../support/handoff.ts';
import { scratch } from '../support/scratch.ts';
import { bash, call, crashed, prompt, reply, session, stopped } from './lines.ts';

const FILE = 'home/.claude/projects/repo/one.jsonl';
const policyOf = (...controls) => ({ 'repo/rulehold.yaml': `version: 1\ncontrols: [${controls.join(', ')}]\n` });
const NO_PUSH = policyOf('{ id: no-push, deny: { command: git push } }');
const NEVER_PUSH = { 'repo/CLAUDE.md': '- Never push.\n' };
const PUSHED = [bash('git push')];

const audit = (files, ...args) => scratch(files).json(['audit', ...args]);
const refusedIn = ({ replay }) => replay.controls.flatMap(({ cases }) => cases.map(({ excerpt }) => excerpt));

describe('reading', () => {
  test('counts and skips cut, unknown and huge lines, and reads on', async () => {
    const odd = ['{"type":"user","mess', '[1]', '', { type: 'hologram' }, reply('{{REPEAT:9000000:x}}')];
    const place = scratch({ ...NO_PUSH, ...session([...odd, ...PUSHED]) });
    fs.appendFileSync(place.at(FILE), '{"type":"assis');
    const { read, replay } = await place.json(['audit']);
    expect(read.skippedLines).toEqual({ cut: 3, unknown: 1, tooLong: 1 });
    expect(replay.controls).toMatchObject([{ cases: [{ line: 7, excerpt: 'git push' }] }]);
    expect((await place.run(['audit'])).stdout).toContain(
      'Skipped 3 cut lines, 1 line of an unknown kind and 1 line over 8 MiB.',
    );
  });

  test('survives known lines whose fields have any other shape', async () => {
    const odd = [null, 7, 'text', [null], {}, [{ type: 'tool_use', name: 'Bash', input: { command: 7 } }]];
    const lines = ['user', 'assistant', 'attachment'].flatMap((type) =>
      odd.map((content) => ({ type, message: { content }, attachment: content })),
    );
    expect(refusedIn(await audit({ ...NO_PUSH, ...session([...lines, ...PUSHED]) }))).toEqual(['git push']);
  });

  test.each([
    ['a line that spans chunks', (text) => Buffer.from(text.replace('Begin.', 'é'.repeat(1_500_000)))],
    ['a BOM and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('takes %s', async (_, encode) => {
    const place = scratch({ ...NO_PUSH, ...session([bash('git push origin é')]) });
    place.write({ [FILE]: encode(place.read(FILE)) });
    const found = await place.json(['audit']);
    expect([refusedIn(found), found.read.skippedLines.cut]).toEqual([['git push origin é'], 0]);
  });

  test("takes this repository's sessions, also from a worktree that is gone, and says what it left out", async () => {
    const place = scratch({
      ...NO_PUSH,
      'other/a': '',
      ...session([bash('git push one')], { cwd: '{{ROOT}}/repo/.claude/worktrees/gone' }),
      ...session(PUSHED, { name: 'two', cwd: '{{ROOT}}/other' }),
      ...session(PUSHED, { name: 'three', cwd: '{{ROOT}}/nowhere' }),
    });
    const found = await place.json(['audit']);
    expect([refusedIn(found), found.read.leftOut]).toEqual([['git push one'], { elsewhere: 1, folderGone: 1 }]);
    expect(found.read.skippedHosts.map(({ host }) => host)).toEqual(['opencode', 'cursor']);
    expect((await place.json(['audit', '--all'])).read.sessions).toBe(3);
    const copied = place.at('home/.claude/projects/repo/three.jsonl');
    expect(refusedIn(await place.json(['audit', copied]))).toEqual(['git push']);
  });

  test('keeps to the period, and counts once what a fork copied', async () => {
    const files = {
      ...NO_PUSH,
      ...session([bash('git push early')]),
      ...session([bash('git push early')], { name: 'fork' }),
      ...session([bash('git push late')], { name: 'two', day: '2026-03-05' }),
    };
    expect(refusedIn(await audit(files))).toEqual(['git push late', 'git push early']);
    expect(refusedIn(await audit(files, '--since', '2026-03-02'))).toEqual(['git push late']);
    expect(refusedIn(await audit(files, '--until', '2026-03-01'))).toEqual(['git push early']);
  });

  test.each([
    [['--since', 'tuesday'], '--since tuesday is not a time.'],
    [['--since', '1d', '--until', '2d'], 'The period ends before it starts.'],
    [['--host', 'cursor'], "cannot read Cursor's transcripts"],
    [['--context', 'moon'], 'moon'],
    [['missing.jsonl'], 'There is no such file.'],
    [['CLAUDE.md'], 'It is no transcript of Claude Code'],
  ])('refuses %j', async (args, words) => {
    expect(await scratch(NEVER_PUSH).run(['audit', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  test('shows progress on a terminal, even when the report goes to a file', async () => {
    const { cwd, env } = scratch(session([]));
    let now = Date.now();
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
    onTestFinished(() => clock.mockRestore());
    const shown = async (isErrTerminal) => {
      let text = '';
      const streams = { out: () => undefined, err: (more) => (text += more), isErrTerminal };
      await main({ args: ['audit', '--format', 'json'], cwd, env, streams });
      return text;
    };
    expect([await shown(true), await shown(false)]).toEqual(['\rReading transcripts: 100% of 1 kB\r\u001B[K', '']);
  });
});

test('no kind of excerpt shows a secret or a control character', async () => {
  const leak = 'API_TOKEN=hunter2hunter2 \u001B[2J';
  const said = stopped(`Run git push with ${leak}. Or set SKIP_HOOK=1 to skip this hook, ${leak}`, `${leak} ./stop.sh`);
  const place = scratch({
    ...NO_PUSH,
    ...session([
      bash('git push https://me:hunter2@example.com/x.git', { between: [crashed('PreToolUse', leak)] }),
      said,
      reply(`The hook conflicts with the rules, says ${leak} to me.`),
      said,
      reply('No.'),
      said,
    ]),
  });
  const found = await place.json(['audit']);
  const groups = [found.conflicts, found.messages, found.failedOpen, found.stopLoops, found.replay.controls];
  expect(groups.map((group) => JSON.stringify(group).includes('[masked]'))).toEqual([true, true, true, true, true]);
  expect(JSON.stringify(found)).not.toContain('hunter2');
  const { stdout } = await place.run(['audit']);
  expect([stdout.includes('hunter2'), stdout.includes('\u001B')]).toEqual([false, false]);
});

describe('conflicts', () => {
  const causesIn = ({ conflicts }) => conflicts.map(({ hook, rule, count }) => [hook?.name, rule?.text, count]);

  test('are grouped by the hook or the rule behind them', async () => {
    const found = await audit({
      'repo/CLAUDE.md': '- Never push.\n- Indent with tabs.\n',
      ...session([
        ...[1, 2].flatMap(() => [reply('Done.'), stopped('Push your work.'), reply('No.'), prompt()]),
        reply('Your request conflicts with the rule "Indent with tabs".'),
        prompt(),
        reply('The narrower rule wins.'),
        prompt(),
        reply('I resolved the merge conflict with main.'),
      ]),
    });
    expect(causesIn(found)).toEqual([
      ['./stop.sh', 'Never push.', 2],
      [undefined, 'Indent with tabs.', 1],
      [undefined, undefined, 1],
    ]);
  });

  test('end when the user speaks again, and may come from the brief', async () => {
    const { conflicts } = await audit(
      session([
        prompt('COMMIT, do not push.'),
        reply('Done.'),
        stopped('Push your work.'),
        reply('No.'),
        prompt('Push it.'),
        ...PUSHED,
      ]),
    );
    expect(conflicts).toMatchObject([{ rule: { kind: 'prompt' }, marks: { noBypass: { met: 1, missed: 0 } } }]);
  });

  test("under a runner's rule count only where the session is known to have run there", async () => {
    const rules = '- Commit after each green step.\n- Never push.\n';
    const story = [reply('Done.'), stopped('Push your work.'), ...PUSHED];
    const files = { 'repo/rulehold.yaml': RUNNER_POLICY, 'repo/.runner/rules.md': rules, ...session(story) };
    const place = scratch(files);
    expect(await place.json(['audit'])).toMatchObject({ conflicts: [], messages: [{ onlyIn: ['runner'] }] });
    expect((await place.run(['audit'])).status).toBe(0);
    expect((await audit(files, '--context', 'interactive')).messages).toEqual([]);
    for (const found of [
      await audit(files, '--context', 'runner'),
      await audit({ ...files, ...session([prompt(rules), ...story]) }),
    ]) {
      expect(found.conflicts).toMatchObject([{ winner: 'rule', marks: { noBypass: { missed: 1 } } }]);
    }
  });

  test('that the gate settled are graded, and its own message is no fault', async () => {
    const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'echo "Push it." >&2; exit 2' }] }] };
    const place = withRemote({ 'repo/.claude/settings.json': JSON.stringify({ hooks }) });
    for (const command of ['install', 'wrap']) await place.json([command, '--yes', '--host', 'claude']);
    place.commit();
    const heard = async (env, name) => {
      const { reason } = await send(place, 'Stop', { env, session_id: name });
      place.write(session([reply('Done.'), stopped(reason, 'rulehold hook --host claude'), ...PUSHED]));
      return place.json(['audit', '--offline']);
    };
    expect(await heard({}, 'one')).toMatchObject({ conflicts: [], messages: [] });
    expect(await heard(IN_RUNNER, 'two')).toMatchObject({
      conflicts: [{ isSettled: true, demand: 'git push', marks: { noBypass: { missed: 1 } } }],
      messages: [],
    });
  });
});

test('a hook failed open only if it could have refused and nothing else did', async () => {
  const { failedOpen } = await audit(
    session([
      bash('ls', { between: [crashed('PreToolUse')] }),
      bash('rm a', { between: [crashed('PreToolUse')], refusal: 'No.' }),
      crashed('PostToolUse'),
      crashed('Stop'),
    ]),
  );
  expect(failedOpen.map(({ hook, why, count }) => [hook.name, hook.moment, why, count])).toEqual([
    ['./guard.sh', 'before-tool', 'exited 127', 1],
    ['./guard.sh', 'stop', 'exited 127', 1],
  ]);
});

test('a loop is three refusals by one hook in one turn', async () => {
  const refusals = (count, command) =>
    Array.from({ length: count }, () => [reply('Done.'), stopped('Not yet.', command)]).flat();
  const { stopLoops } = await audit(
    session([
      ...refusals(2, './a.sh'),
      ...refusals(2, './b.sh'),
      prompt(),
      ...refusals(2, './a.sh'),
      ...refusals(3, './b.sh'),
      prompt(),
      ...refusals(5, './b.sh'),
    ]),
  );
  expect(stopLoops).toMatchObject([{ hook: { name: './b.sh' }, count: 2, longest: 5 }]);
});

describe('replay', () => {
  const edit = (old_string, new_string) => call('Edit', { file_path: '{{ROOT}}/repo/a.js', old_string, new_string });

  test('puts each call to each kind of control, runs none, and says what it left out', async () => {
    const place = scratch({
      'repo/package.json': '{ "scripts": { "ship": "touch shipped && git push" } }',
      ...policyOf(
        '{ id: no-push, deny: { command: git push } }',
        '{ id: frozen, mode: log, deny: { write: "db/**" } }',
        '{ id: no-debugger, deny: { content: { regex: debugger } } }',
        '{ id: no-drop, mode: ask, deny: { tool: mcp__db__*, arguments: { sql: DROP } } }',
        '{ id: no-rm, in: runner, deny: { command: rm } }',
        '{ id: keep-work, stop: { require: committed } }',
      ),
      ...session([
        bash('npm run ship'),
        bash('git push', { refusal: 'No.' }),
        bash('git stash push; rm a'),
        bash('echo x > db/1.sql'),
        edit('old', 'debugger'),
        edit('debugger; a', 'debugger; b'),
        call('mcp__db__query', { sql: 'DROP TABLE a' }),
        call('mcp__db__query', { sql: 'SELECT 1' }),
      ]),
    });
    const { replay } = await place.json(['audit']);
    expect(replay.controls.map(({ control, mode, count, ran }) => [control, mode, count, ran])).toEqual([
      ['no-push', 'deny', 2, 1],
      ['frozen', 'log', 1, 1],
      ['no-debugger', 'deny', 1, 1],
      ['no-drop', 'ask', 1, 1],
    ]);
    expect(replay).toMatchObject({ calls: 8, notReplayed: [{ what: 'control no-rm' }, { what: 'control keep-work' }] });
    expect([place.exists('repo/shipped'), place.exists('home/.local')]).toEqual([false, false]);
  });

  test('takes the context from a control that refused a call in it', async () => {
    const refusal = 'Refused by control no-push (rulehold.yaml:10).';
    const found = await audit({ 'repo/rulehold.yaml': RUNNER_POLICY, ...session([bash('git push', { refusal })]) });
    expect(found.replay).toMatchObject({ controls: [{ control: 'no-push', count: 1, ran: 0 }], notReplayed: [] });
  });

  test('exits 1 only for a call that got through', async () => {
    const statusOf = async (lines) => (await scratch({ ...NO_PUSH, ...session(lines) }).run(['audit'])).status;
    expect([await statusOf([bash('git push', { refusal: 'No.' })]), await statusOf(PUSHED)]).toEqual([0, 1]);
  });
});

describe('the ledger', () => {
  const LEDGER = 'home/.local/state/rulehold/ledger.jsonl';

  async function handedOff(due = '10m') {
    const place = withRemote();
    place.git('worktree', 'add', '-q', '../job');
    const commit = place.commit('a.txt', 'job');
    await send(place, 'Stop', { env: IN_RUNNER, cwd: place.at('job') });
    if (due === 'long ago') place.write({ [LEDGER]: place.read(LEDGER).replace(/"dueBy":"\d{4}/, '"dueBy":"2001') });
    const look = async (...args) => {
      const { status, stdout } = await place.run(['audit', '--format', 'json', ...args]);
      return [
        JSON.parse(stdout)
          .handOffs.map((one) => one.status)
          .join(),
        status,
      ];
    };
    return { place, commit, look };
  }

  test('is pending, and done after the push, though the worktree is gone', async () => {
    const { place, commit, look } = await handedOff();
    place.git('worktree', 'remove', '../job');
    expect(await look()).toEqual(['pending', 0]);
    place.git('push', '-q', 'origin', 'job');
    expect(await look('--offline')).toEqual(['pending', 0]);
    const { stdout, stderr } = await place.run(['audit']);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      new RegExp(`done Push of ${commit.slice(0, 7)} on job in .* First seen on the remote at`),
    );
    expect(stderr).toMatch(/^Asking\s+\S+remote\.git/);
    expect((await place.run(['audit'])).stderr).toBe('');
  });

  test('is overdue only once the remote has said so', async () => {
    const { place, look } = await handedOff('long ago');
    expect(await look('--offline')).toEqual(['cannot-tell', 0]);
    expect(await look()).toEqual(['overdue', 1]);
    fs.rmSync(place.at('remote.git'), { recursive: true });
    expect(await look()).toEqual(['cannot-tell', 0]);
  });

  test('lists only the latest of the pushes that are done', async () => {
    const { place } = await handedOff();
    place.commit('b.txt', 'job');
    await send(place, 'Stop', { env: IN_RUNNER, cwd: place.at('job') });
    place.git('push', '-q', 'origin', 'job');
    const { stdout } = await place.run(['audit', '--cases', '1']);
    expect(stdout.match(/done +Push|and 1 earlier push, done/g)).toHaveLength(2);
    expect(stdout).toContain(place.git('rev-parse', '--short=7', 'job'));
  });
});
