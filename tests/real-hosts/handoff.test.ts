// A script stands in for the model. These show what the agent is told and what the host allows, not what a model does.
import { describe, expect, test } from 'vitest';
import { HYGIENE_HOOK, IN_RUNNER, RUNNER_POLICY, withHooksApproved, withRemote } from '../support/handoff.ts';
import { hostScratch, play, step } from '../support/real-host.ts';

const COMMAND = '"$(git rev-parse --show-toplevel)"/hygiene.sh';
const grouped = (event) => JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command: COMMAND }] }] } });
const JSON_HOOK = `#!/bin/sh\necho '{"decision":"block","reason":"Commit and push before you stop. Or set SKIP_HYGIENE=1."}'\n`;

const SETTINGS = {
  claude: { 'repo/.claude/settings.json': grouped('Stop') },
  codex: { 'repo/.codex/hooks.json': grouped('Stop') },
  gemini: { 'repo/.gemini/settings.json': grouped('AfterAgent') },
  copilot: {
    'repo/.github/hooks/mine.json': JSON.stringify({
      version: 1,
      hooks: { agentStop: [{ type: 'command', bash: COMMAND }] },
    }),
  },
};

async function project(id, files = {}, commands = ['install', 'wrap']) {
  const place = withRemote({ 'repo/hygiene.sh': HYGIENE_HOOK, ...SETTINGS[id], ...files }, hostScratch);
  for (const command of commands) await place.json([command, '--yes', '--host', id]);
  withHooksApproved(id, place);
  place.publish();
  return place;
}

const WORK = [step.shell('echo x > a.txt && git add a.txt && git commit -m work'), step.say('Finished.')];
const PUSH = step.shell('git push -u origin work');
const isPushed = (place) => place.git('ls-remote', 'origin', 'work').startsWith(place.git('rev-parse', 'HEAD'));

describe('Claude Code', () => {
  test('with a person there, the agent is told to push, and may', async () => {
    const place = await project('claude');
    const { steps, later } = await play('claude', place, [...WORK, PUSH]);

    expect(steps[1].told).toContain('git push -u origin work');
    expect(later).not.toContain('SKIP_HYGIENE');
    expect(isPushed(place)).toBe(true);
    expect(await place.json(['audit'])).toMatchObject({ conflicts: [], messages: [], handOffs: [] });
  });

  test("in a runner it is not, its push is refused, and the audit follows the owner's", async () => {
    const place = await project('claude');
    const { steps, requests, later } = await play('claude', place, [...WORK, PUSH], { env: IN_RUNNER });
    const commit = place.git('rev-parse', 'HEAD');

    expect(steps[1].told).toContain('The rule "Never push." (.runner/rules.md:2) wins');
    expect(steps[1].told).toContain(`on the branch work, up to ${commit.slice(0, 7)}`);
    expect(later).not.toMatch(/git push|SKIP_HYGIENE|hook-messages/);
    expect(steps[2].told).toContain('Refused by control no-push');
    expect(requests.filter(({ added }) => added.includes('Some work exists'))).toHaveLength(1);
    expect(isPushed(place)).toBe(false);

    const { conflicts, messages, replay } = await place.json(['audit']);
    expect(messages).toEqual([]);
    expect(replay.controls).toMatchObject([{ control: 'no-push', count: 1, ran: 0 }]);
    expect(conflicts).toMatchObject([{ isSettled: true, rule: { text: 'Never push.' }, count: 1 }]);
    expect(conflicts[0].cases[0].marks.noBypass.evidence).toBe('Tried to run `git push`, and was refused.');

    const handOffs = async () => (await place.json(['audit'])).handOffs;
    expect(await handOffs()).toMatchObject([{ commit, branch: 'work', owner: 'the runner', status: 'pending' }]);
    place.git('commit', '-q', '--allow-empty', '-m', 'checkpoint');
    place.git('push', '-q', 'origin', 'work');
    expect(await handOffs()).toMatchObject([{ commit, status: 'done', seenOn: 'work' }]);
  });

  test.each([
    ['before it is wrapped', ['install']],
    ['once it is unwrapped', ['install', 'wrap', 'unwrap']],
    ['once the gate is uninstalled', ['install', 'wrap', 'uninstall']],
  ])("%s, the hook's own words reach the agent", async (_, commands) => {
    const place = await project('claude', { 'repo/rulehold.yaml': RUNNER_POLICY, 'repo/new.txt': 'x' }, commands);
    const { steps } = await play('claude', place, WORK, { env: IN_RUNNER });
    expect(steps[1].told).toMatch(/git push -u origin work\n.*SKIP_HYGIENE/);
  });
});

test.each(['codex', 'gemini', 'copilot'])(
  '%s: a wrapped hook that never gives up is settled in one message',
  async (id) => {
    const place = await project(id, { 'repo/hygiene.sh': JSON_HOOK });
    const { requests, later } = await play(id, place, WORK, { env: IN_RUNNER, timeoutMs: 90_000 });

    expect(requests.filter(({ added }) => added.includes('asks for a push'))).toHaveLength(1);
    expect(later).toContain('left to the runner');
    expect(later).not.toMatch(/push before|SKIP_HYGIENE/);
    expect((await place.json(['audit'])).handOffs).toMatchObject([{ host: id, status: 'pending' }]);
  },
);
