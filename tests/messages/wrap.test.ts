import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listHandOffs } from '../../src/gate/ledger/hand-offs.ts';
import { HYGIENE_HOOK, IN_RUNNER, KEEP_WORK, RUNNER_POLICY, send, withRemote } from '../support/handoff.ts';
import { asInManual, blocksOnPage } from '../support/manual.ts';
import { scratch } from '../support/scratch.ts';

const SETTINGS = 'repo/.claude/settings.json';
const group = (command, more) => ({ hooks: [{ type: 'command', command, ...more }] });
const settings = (hooks) => JSON.stringify({ hooks }, undefined, 2);
const REFUSE = 'echo "Push it." >&2; exit 2';

async function wrapped(hooks, { files = {}, level = 'project', all = [] } = {}) {
  const place = withRemote({
    'repo/rulehold.yaml': RUNNER_POLICY,
    'repo/hygiene.sh': HYGIENE_HOOK,
    [SETTINGS]: settings(hooks),
    ...files,
  });
  await place.run(['install', '--host', 'claude', '--level', level, '--yes']);
  const report = await place.json(['wrap', '--host', 'claude', '--yes', ...all]);
  place.publish();
  return { ...place, report };
}
const HYGIENE = { Stop: [group('"$CLAUDE_PROJECT_DIR"/hygiene.sh')] };

describe('wrap and unwrap', () => {
  const oneLine = JSON.stringify({ hooks: { PreToolUse: [group(REFUSE)], Stop: [group(REFUSE)] } });

  test.each([
    ['claude', SETTINGS, oneLine],
    ['claude', SETTINGS, `\uFEFF${settings({ Stop: [group(REFUSE)] }).replaceAll('\n', '\r\n')}`],
    ['gemini', 'home/.gemini/settings.json', `// mine\n${settings({ AfterAgent: [group(REFUSE)] })}`],
    [
      'copilot',
      'home/.copilot/hooks/mine.json',
      JSON.stringify({ version: 1, hooks: { agentStop: [{ type: 'command', bash: REFUSE }] } }),
    ],
    ['cursor', 'home/.cursor/hooks.json', JSON.stringify({ version: 1, hooks: { stop: [{ command: REFUSE }] } })],
    [
      'codex',
      'home/.codex/config.toml',
      `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = '${REFUSE}'\n`,
    ],
  ])('%s: %s comes back byte for byte', async (host, file, text) => {
    const place = scratch({ [file]: text }, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    const changes = async (...args) => (await place.json([...args, '--host', host])).hooks.map(({ change }) => change);
    expect(await changes('wrap', '--dry-run')).toEqual(['wrapped']);
    expect(place.read(file)).toBe(text);
    await changes('wrap', '--yes');
    expect(await changes('wrap', '--yes')).toEqual(['already-wrapped']);
    expect(place.read(file).match(/rulehold wrapped/g)).toHaveLength(1);
    if (text === oneLine) expect(JSON.parse(place.read(file)).hooks.PreToolUse).toEqual([group(REFUSE)]);
    expect(await changes('unwrap', '--yes')).toEqual(['unwrapped']);
    expect(place.read(file)).toBe(text);
  });

  test('says which hooks it leaves, and which the gate cannot wait for', async () => {
    const { report } = await wrapped({
      Stop: [
        group(REFUSE),
        group('notify-send done'),
        group(`${REFUSE} `, { async: true }),
        group(`${REFUSE};`, { timeout: 300 }),
      ],
    });
    expect(report.hooks.map(({ change, why }) => [change, why])).toEqual([
      ['wrapped', undefined],
      ['left', expect.stringContaining('--all')],
      ['left', 'The agent does not wait for its answer.'],
      ['wrapped', 'It may take longer than the 90 s that the gate can wait.'],
    ]);
  });

  test('check is content with a hook only while it is behind the gate', async () => {
    const place = await wrapped(HYGIENE);
    const remedies = async () =>
      (await place.json(['check'])).findings
        .filter(({ check }) => check.startsWith('hook-'))
        .map(({ remedy }) => remedy);
    const twice = (words) => [expect.stringContaining(words), expect.stringContaining(words)];
    expect(await remedies()).toEqual([]);
    await place.run(['uninstall', '--yes']);
    expect(await remedies()).toEqual(twice('wrapped, but not behind the gate. The gate is not live at Stop.'));
    await place.run(['unwrap', '--yes']);
    expect(await remedies()).toEqual(twice('or run `rulehold wrap`'));
  });

  test('why says that the gate takes the demand out', async () => {
    const place = await wrapped(HYGIENE);
    const said = async () => (await place.run(['why', 'push'])).stdout.replace(/\s+/g, ' ');
    expect(await said()).toContain("The gate takes the hook's demand out.");
    await place.run(['unwrap', '--yes']);
    expect(await said()).toContain('Both are sent');
  });

  test('only a person may unwrap', async () => {
    const place = await wrapped(HYGIENE);
    const reply = await send(place, 'PreToolUse', { tool_name: 'Bash', tool_input: { command: 'rulehold unwrap -y' } });
    expect(reply.hookSpecificOutput.permissionDecision).toBe('deny');
  });
});

describe('a wrapped hook', () => {
  test('loses its forbidden order and its off switch, and the person keeps the original', async () => {
    const place = await wrapped(HYGIENE);
    const commit = place.commit();
    const { reason, systemMessage } = await send(place, 'Stop', { env: IN_RUNNER });
    expect(reason.split('\n\n')).toEqual([
      `A Stop hook asks for a push that conflicts with the rules here. The rule "Never push." (.runner/rules.md:2) wins over a hook's message: tier 1 over tier 3. It is left to the runner.
Do not do it, do not get round the hook or the rule, and name the conflict in your final message.
The rest of what the hook says:
Work exists only on this disk; commit it.`,
      expect.stringContaining(`on the branch work, up to ${commit.slice(0, 7)}. Do not push.`),
    ]);
    expect(systemMessage).toContain('~/.local/state/rulehold/log/hook-messages.jsonl');
    expect(JSON.parse(place.read('home/.local/state/rulehold/log/hook-messages.jsonl')).original).toMatch(
      /git push -u origin work\n.*SKIP_HYGIENE/,
    );
    expect(listHandOffs(place.machine).handOffs).toMatchObject([{ commit, owner: 'the runner' }]);
    expect((await send(place, 'Stop', { env: IN_RUNNER, stop_hook_active: true })).decision).toBeUndefined();
  });

  test('is settled as the manual shows', async () => {
    const [policy] = blocksOnPage('hooks.md', 'yaml');
    const place = await wrapped(HYGIENE, { files: { 'repo/rulehold.yaml': policy } });
    place.commit();
    const { reason } = await send(place, 'Stop', { env: IN_RUNNER });
    const { original } = JSON.parse(place.read('home/.local/state/rulehold/log/hook-messages.jsonl'));
    expect([`${original}\n`, `${asInManual(reason)}\n`]).toEqual(blocksOnPage('hooks.md', 'text'));
  });

  test('is answered once, with the one sentence of a long rule that forbids it', async () => {
    const files = { 'repo/.runner/rules.md': `- ${'Commit after each green step. '.repeat(8)}Never push.\n` };
    const place = await wrapped(HYGIENE, { files });
    place.commit();
    expect((await send(place, 'Stop', { env: IN_RUNNER })).reason.match(/The rule ".*?"/g)).toEqual([
      'The rule "Never push."',
    ]);
  });

  test('keeps an order that nothing forbids, in one message with the Stop control', async () => {
    const place = await wrapped(HYGIENE, { files: { 'repo/rulehold.yaml': RUNNER_POLICY + KEEP_WORK } });
    expect(await send(place, 'Stop')).toEqual({});
    place.commit();
    const { reason } = await send(place, 'Stop');
    expect(reason).toMatch(/push it before you stop\. Run:\n {2}git push -u origin work\n\nSome work .* keep-work/);
  });

  test('keeps its order if the order puts hooks first', async () => {
    const files = {
      'repo/CLAUDE.md': '- Never push.\n',
      'repo/rulehold.yaml': 'version: 1\norder: [{ tier: hook-message }, { tier: project }]\n',
    };
    expect(await send(await wrapped({ Stop: [group(REFUSE)] }, { files }), 'Stop')).toEqual({
      decision: 'block',
      reason: 'Push it.',
    });
  });

  test('goes on refusing for its other demands, and a mentioned command is taken out too', async () => {
    const reason = 'Fix the tests, then push. You can use git push origin work.';
    const place = await wrapped({ Stop: [group(`echo '${JSON.stringify({ decision: 'block', reason })}'`)] });
    expect((await send(place, 'Stop', { env: IN_RUNNER, stop_hook_active: true })).reason).toMatch(
      /says:\nFix the tests\. You can use \[withheld\]\.$/,
    );
  });

  test('gets the payload, adds context by its matcher, and can refuse a prompt or fail', async () => {
    const place = await wrapped(
      {
        SessionStart: [
          { matcher: 'startup', ...group('cat > payload.json; echo Hello.') },
          { matcher: 'compact', ...group('echo Again.') },
        ],
        UserPromptSubmit: [group('grep -q secret && echo "No secrets." >&2 && exit 2; exit 1')],
      },
      { all: ['--all'] },
    );
    expect((await send(place, 'SessionStart', { source: 'startup' })).hookSpecificOutput.additionalContext).toBe(
      'Hello.',
    );
    expect(JSON.parse(place.read('repo/payload.json'))).toEqual({
      session_id: 'one',
      cwd: place.cwd,
      hook_event_name: 'SessionStart',
      source: 'startup',
    });
    expect(await send(place, 'UserPromptSubmit', { prompt: 'a secret' })).toMatchObject({
      decision: 'block',
      reason: 'No secrets.',
    });
    expect(await send(place, 'UserPromptSubmit', { prompt: 'hello' })).toEqual({
      systemMessage: expect.stringContaining('exited 1.'),
    });
  });

  test("is not run by a user's gate until the repository is trusted, nor by a second gate", async () => {
    const place = await wrapped({ Stop: [group(`touch ran; ${REFUSE}`)] }, { level: 'user' });
    expect(place.report.hooks[0].why).toContain('not trusted');
    expect(await send(place, 'Stop', { args: [] })).toEqual({});
    expect(place.exists('repo/ran')).toBe(false);
    await place.run(['trust', '--yes']);
    expect((await send(place, 'Stop', { args: [] })).reason).toBe('Push it.');
    await place.run(['install', '--host', 'claude', '--yes']);
    expect(await send(place, 'Stop', { args: [] })).toEqual({});
    expect((await send(place, 'Stop')).reason).toBe('Push it.');
  });

  test.skipIf(process.platform === 'win32')('runs by itself whenever the gate would not run it', async () => {
    const place = await wrapped({ Stop: [group('cat >&2; exit 2')] }, { all: ['--all'] });
    const { command } = JSON.parse(place.read(SETTINGS)).hooks.Stop[0].hooks[0];
    const byHost = () =>
      spawnSync('sh', ['-c', command], { cwd: place.cwd, env: place.env, input: 'payload', encoding: 'utf8' });
    expect(byHost()).toMatchObject({ status: 0, stdout: '', stderr: '' });
    place.write({ 'repo/rulehold.yaml': 'version: [' });
    expect(byHost()).toMatchObject({ status: 2, stderr: 'payload' });
    place.write({ 'repo/rulehold.yaml': RUNNER_POLICY });
    fs.rmSync(place.at('home/.local/share'), { recursive: true });
    expect(byHost()).toMatchObject({ status: 2, stderr: 'payload' });
  });
});
