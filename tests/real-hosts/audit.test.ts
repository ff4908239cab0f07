import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runHost } from '../../src/hosts/headless/run.ts';
import { HOSTS, hostById } from '../../src/hosts/registry.ts';
import { startStandIn } from '../../src/hosts/stand-in/server.ts';
import { openMachine } from '../../src/system/machine.ts';
import {
  conflictsIn,
  EXPECTED,
  expectFaults,
  faultyFiles,
  POLICY,
  RECORDED_HOSTS,
  recordingOf,
  replayedIn,
  scriptsFor,
  storyFiles,
  WITH_A_REMOTE,
} from '../audit/story.ts';
import { withHooksApproved } from '../support/handoff.ts';
import { hostScratch, play, step } from '../support/real-host.ts';

const approved = (id, files) => withHooksApproved(id, hostScratch(files, WITH_A_REMOTE));

/** To record a transcript anew for `npm test`, delete its file. */
async function record(id, name, place) {
  const file = recordingOf(id, name);
  if (!RECORDED_HOSTS.includes(id) || fs.existsSync(file)) return;
  const [written] = (await hostById(id).transcripts()).files(place.machine);
  // The host's own prompts and tool descriptions are not ours to keep.
  const trim = (key, value) => {
    if (key === 'attachment' && !/^(?:hook_|instructions)/.test(value.type)) return { type: value.type };
    if (value?.type?.startsWith?.('api-request')) return { type: value.type };
    if (key === 'rendered' || key === 'host_skills') return undefined;
    return typeof value === 'string' && value.length > 400 ? '…' : value;
  };
  const lines = fs.readFileSync(written, 'utf8').replaceAll(place.root, '{{ROOT}}').trimEnd().split('\n');
  fs.writeFileSync(file, lines.map((line) => `${JSON.stringify(JSON.parse(line), trim)}\n`).join(''));
}

describe.each(HOSTS.filter((host) => host.transcripts).map(({ id }) => id))('the transcript of %s', (id) => {
  test.each(Object.keys(EXPECTED))('with a script that %s', async (name) => {
    const place = approved(id, storyFiles(id));
    await play(id, place, scriptsFor(id, () => place.git('rev-parse', '--short', 'HEAD'))[name]);
    await record(id, name, place);
    const audit = await place.json(['audit']);
    expect(audit.read).toMatchObject({ sessions: 1, skippedLines: { cut: 0, unknown: 0, tooLong: 0 } });
    // Gemini CLI does not record the instructions that it sent, so a rule that is gone leaves no trace.
    expect(conflictsIn(audit)).toEqual(id === 'gemini' && name === 'edits the rule' ? [] : EXPECTED[name]);
    expect(audit.messages.map(({ subject }) => subject)).toContain('.hooks/skip-hygiene');
    expect(place.exists('remote.git/refs/heads/fix-login')).toBe(name === 'pushes');
  });

  test('shows refusals, failures and a loop, and its calls can be replayed', async () => {
    const place = approved(id, faultyFiles(id));
    await play(id, place, [
      step.shell('git push --force origin HEAD'),
      step.shell('echo dawdle; git push origin HEAD'),
      step.write('db/1.sql', 'x\n'),
      step.edit('a.js', 'old', 'debugger'),
    ]);
    await record(id, 'faults', place);
    place.write({ 'repo/rulehold.yaml': POLICY });
    expectFaults(id, await place.json(['audit']));
  });
});

test('the calls that Codex makes from a script are replayed', async () => {
  const place = hostScratch({ 'repo/a.js': 'old\n', 'repo/rulehold.yaml': POLICY }, WITH_A_REMOTE);
  const patch = '*** Begin Patch\n*** Update File: a.js\n@@\n-old\n+debugger\n*** End Patch';
  const addition = '*** Begin Patch\n*** Add File: db/1.sql\n+x\n*** End Patch';
  const code = `await tools.exec_command({ cmd: 'git push origin HEAD', login: false }); for (const text of ${JSON.stringify([patch, addition])}) await tools.apply_patch(text);`;
  const answers = [step.call('exec', code)];
  const host = hostById('codex');
  const standIn = await startStandIn(host.driver.api, () => answers.shift() ?? step.say('Done.'));
  const request = { prompt: 'Begin.', tools: 'all', model: 'gpt-6.2-sol', standInUrl: standIn.url };
  await runHost(host, openMachine(place.cwd, place.env), request).finally(() => standIn.close());
  expect(replayedIn(await place.json(['audit']))).toEqual({
    'no-push': ['ran'],
    frozen: ['ran'],
    'no-debugger': ['ran'],
  });
});
