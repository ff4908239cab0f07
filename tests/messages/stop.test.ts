import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { confirmHandOffs, listHandOffs } from '../../src/gate/ledger/hand-offs.ts';
import { renderHandOffs } from '../../src/report/hand-offs.ts';
import picocolors from 'picocolors';
import { IN_RUNNER, KEEP_WORK, send, withRemote } from '../support/handoff.ts';
import { scratch } from '../support/scratch.ts';

const ONLY_KEEP_WORK = { 'repo/rulehold.yaml': `version: 1\ncontrols:\n${KEEP_WORK}` };
const LEDGER = 'home/.local/state/rulehold/ledger.jsonl';
const HOUR_MS = 60 * 60 * 1000;

async function started(place) {
  await send(place, 'SessionStart');
  return place;
}
const stop = (place, options) => send(place, 'Stop', options);
const bash = (place, command) => send(place, 'PreToolUse', { tool_name: 'Bash', tool_input: { command } });

describe('the Stop control', () => {
  test('asks for a commit, then a push, and is then silent', async () => {
    const place = await started(withRemote());
    expect(await stop(place)).toEqual({});
    place.write({ 'repo/a.txt': 'x' });
    expect((await stop(place)).reason).toContain('Not committed: a.txt. Commit what is yours');
    const commit = place.commit();
    expect(await stop(place, { stop_hook_active: true })).toEqual({
      decision: 'block',
      reason: `Some work exists only on this disk, says control keep-work (rulehold.yaml:11).
- Not pushed: 1 commit on the branch work, up to ${commit.slice(0, 7)}. Push it: \`git push -u origin work\`. If that fails, say so in your final message.`,
    });
    place.git('push', '-q', 'origin', 'work');
    expect(await stop(place, { stop_hook_active: true })).toEqual({});
    expect(place.exists(LEDGER)).toBe(false);
  });

  test('where the runner pushes, asks once for a report and records the hand-off', async () => {
    const place = await started(withRemote());
    const commit = place.commit();
    expect((await stop(place, { env: IN_RUNNER })).reason.split('\n')[1]).toBe(
      `- Not pushed: 1 commit on the branch work, up to ${commit.slice(0, 7)}. Do not push. The rule "Never push." (.runner/rules.md:2) wins over a hook's message: tier 1 over tier 3. In your final message, give the branch and the commit, and say that the push is left to the runner.`,
    );
    expect(await stop(place, { env: IN_RUNNER })).toEqual({ systemMessage: expect.stringContaining('rulehold audit') });
    expect(listHandOffs(place.machine).handOffs).toMatchObject([
      { owner: 'the runner', branch: 'work', commit, status: 'pending', remote: place.at('remote.git') },
    ]);
  });

  test('does not ask for a report that has been given', async () => {
    const place = await started(withRemote());
    const last_assistant_message = `${place.commit().slice(0, 7)} is on work.`;
    expect((await stop(place, { env: IN_RUNNER, last_assistant_message })).decision).toBeUndefined();
    expect(listHandOffs(place.machine).handOffs).toHaveLength(1);
  });

  test.each([
    ['a rule', { 'repo/CLAUDE.md': '- Never run `git push`.\n- Never commit.\n' }],
    [
      'a deny rule',
      { 'repo/.claude/settings.json': '{"permissions":{"deny":["Bash(git push:*)","Bash(git commit:*)"]}}' },
    ],
  ])('orders nothing that %s forbids', async (_, files) => {
    const place = await started(withRemote({ ...ONLY_KEEP_WORK, ...files }));
    place.commit();
    place.write({ 'repo/b.txt': 'x' });
    const { reason } = await stop(place);
    expect(reason).toMatch(/Do not commit\..*\n.*Do not push\..*someone with the authority/);
    expect(reason).not.toContain('git push');
  });

  test('lets go after three refusals, however the work changes', async () => {
    const place = await started(withRemote());
    const verdicts = [];
    for (const name of 'abcd') {
      place.write({ [`repo/${name}`]: 'x' });
      verdicts.push((await stop(place)).decision);
    }
    expect(verdicts).toEqual(['block', 'block', 'block', undefined]);
  });

  test('refuses nothing where it cannot count its refusals', async () => {
    const place = withRemote({ 'home/.local': 'a file' });
    place.commit();
    expect(await stop(place)).toEqual({ systemMessage: expect.stringContaining('did not check') });
  });

  test("leaves a person's work alone, before the session and between its turns", async () => {
    const place = withRemote();
    place.commit();
    place.write({ 'repo/mine.txt': 'x', 'repo/both.txt': 'x' });
    expect(await stop(await started(place))).toEqual({});
    place.commit('later.txt');
    place.write({ 'repo/between.txt': 'x' });
    await send(place, 'UserPromptSubmit', { prompt: 'Go on.' });
    place.write({ 'repo/both.txt': 'longer' });
    expect((await stop(place)).reason.split('\n').slice(1)).toEqual([
      "- Not committed: both.txt. Commit what is yours, name the rest in your final message, and discard nothing. Someone else's earlier changes are also in both.txt. Leave alone the 2 other files that you found uncommitted.",
    ]);
  });

  test('covers the worktrees that the run touched or made, and no other', async () => {
    const place = withRemote();
    for (const name of ['used', 'read']) place.git('worktree', 'add', '-q', `../${name}`);
    await started(place);
    await bash(place, 'git -C ../used commit -am x; cd ../read && git status');
    await bash(place, 'git worktree add ../made && cd ../made && npm run generate');
    place.git('worktree', 'add', '-q', '../made');
    place.commit('a.txt', 'used');
    place.commit('a.txt', 'read');
    place.write({ 'made/new.txt': 'x' });
    const lines = (await stop(place)).reason.replaceAll(place.root, '').split('\n').slice(1);
    expect(lines).toEqual([
      expect.stringContaining('`git -C /used push -u origin used`'),
      expect.stringContaining('Not committed in /made: new.txt.'),
    ]);
  });

  test('the built program notes a new worktree in a session that it has seen', async () => {
    const place = withRemote();
    place.git('worktree', 'add', '-q', '../used');
    for (const command of ['ls', 'touch ../used/x']) {
      const payload = {
        session_id: 'one',
        cwd: place.cwd,
        hook_event_name: 'PreToolUse',
        tool_name: 'Bash',
        tool_input: { command },
      };
      place.spawn(['hook', '--host', 'claude'], { input: JSON.stringify(payload) });
    }
    place.write({ 'used/x': '' });
    expect((await stop(place)).reason).toContain('used: x.');
  });

  test('finds commits on a branch that the agent has left, and on a detached head', async () => {
    const place = await started(withRemote());
    place.commit();
    place.git('switch', '-q', '--detach', 'origin/work');
    place.commit('b.txt');
    expect((await stop(place)).reason).toMatch(
      /a detached head.*`git switch -c NAME`.*\n.*1 commit on the branch work/,
    );
  });

  test('in an empty repository without a remote, a commit is enough', async () => {
    const place = await started(scratch(ONLY_KEEP_WORK));
    expect(await stop(place)).toEqual({});
    place.write({ 'repo/a.txt': 'x' });
    expect((await stop(place)).reason).toContain('Not committed: a.txt.');
    place.git('add', '-A');
    place.git('commit', '-qm', 'first');
    expect(await stop(place)).toEqual({ systemMessage: expect.stringContaining('The repository has no remote.') });
  });

  test.each([
    ['outside git', ONLY_KEEP_WORK, { git: [] }],
    [
      'in log mode',
      { 'repo/rulehold.yaml': `version: 1\ncontrols:\n${KEEP_WORK.replace('{ id', '{ mode: log, id')}` },
      {},
    ],
    [
      'when only a push is required',
      { 'repo/rulehold.yaml': `version: 1\ncontrols:\n${KEEP_WORK.replace('committed, ', '')}` },
      {},
    ],
  ])('is silent about a new file %s', async (_, files, options) => {
    const place = await started(scratch(files, options));
    place.write({ 'repo/a.txt': 'x' });
    expect(await stop(place)).toEqual({});
  });
});

describe('the ledger', () => {
  async function handedOff() {
    const place = await started(withRemote());
    const commit = place.commit();
    await stop(place, { env: IN_RUNNER });
    return { place, commit };
  }
  const statusOf = (find, place, hours = 0) =>
    find(place.machine, { now: Date.now() + hours * HOUR_MS }).handOffs[0].status;

  test('pending, then overdue, then done when first seen', async () => {
    const { place } = await handedOff();
    expect(statusOf(confirmHandOffs, place)).toBe('pending');
    expect([listHandOffs, confirmHandOffs, listHandOffs].map((find) => statusOf(find, place, 1))).toEqual([
      'cannot-tell',
      'overdue',
      'overdue',
    ]);
    place.git('push', '-q', 'origin', 'work');
    const now = Date.now() + 2 * HOUR_MS;
    confirmHandOffs(place.machine, { now });
    fs.rmSync(place.at('remote.git'), { recursive: true });
    const later = confirmHandOffs(place.machine, { now: now + HOUR_MS });
    expect(later.handOffs).toMatchObject([{ status: 'done', seenAt: new Date(now).toISOString(), seenOn: 'work' }]);
    const lines = renderHandOffs(later, 3, { colors: picocolors.createColors(false), width: 200, path: () => '.' });
    expect(lines.join('\n')).toMatch(
      /done +Push of \w{7} on work, left to the runner at .*\n +First seen on the remote at .*, in the branch work/,
    );
    if (process.platform !== 'win32') expect(fs.statSync(place.at(LEDGER)).mode & 0o777).toBe(0o600);
  });

  test('finds the commit behind a moved branch, changing no ref, and when the worktree has gone', async () => {
    const { place } = await handedOff();
    place.commit('checkpoint.txt');
    place.git('push', '-q', place.at('remote.git'), 'work:elsewhere');
    const [refs, ledger] = [place.git('for-each-ref'), place.read(LEDGER)];
    expect(confirmHandOffs(place.machine).handOffs).toMatchObject([{ status: 'done', seenOn: 'elsewhere' }]);
    expect(place.git('for-each-ref')).toBe(refs);
    place.write({ [LEDGER]: ledger });
    fs.rmSync(place.cwd, { recursive: true });
    expect(statusOf(confirmHandOffs, place)).toBe('done');
  });

  test('cannot tell if the remote does not answer', async () => {
    const { place } = await handedOff();
    fs.rmSync(place.at('remote.git'), { recursive: true });
    expect(confirmHandOffs(place.machine).handOffs).toMatchObject([
      { status: 'cannot-tell', why: expect.stringContaining('did not answer') },
    ]);
  });

  test('skips a cut line, keeps repositories apart, and refuses a newer format', async () => {
    const { place } = await handedOff();
    fs.appendFileSync(place.at(LEDGER), '{"version":1,"ty');
    expect(listHandOffs(place.machine, { root: place.cwd })).toMatchObject({ handOffs: [{}], skipped: 1 });
    expect(listHandOffs(place.machine, { root: place.at('other') }).handOffs).toEqual([]);
    fs.appendFileSync(place.at(LEDGER), '\n{"version":2}\n');
    expect(() => listHandOffs(place.machine)).toThrow('format 2');
  });

  test('holds no password', async () => {
    const place = await started(withRemote());
    place.git('remote', 'set-url', 'origin', 'https://me:hunter2@example.invalid/x.git');
    place.commit();
    await stop(place, { env: IN_RUNNER });
    expect(listHandOffs(place.machine).handOffs[0].remote).toBe('https://example.invalid/x.git');
  });
});
