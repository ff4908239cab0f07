// Transcripts that the real hosts wrote while tests/real-hosts/audit.test.ts played its scripts through them.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import {
  conflictsIn,
  EXPECTED,
  expectFaults,
  faultyFiles,
  POLICY,
  RECORDED_HOSTS,
  recordingOf,
  rulesFileOf,
  storyFiles,
} from './story.ts';

const PLACES = { claude: 'home/.claude/projects/repo/one.jsonl', codex: 'home/.codex/sessions/rollout-one.jsonl' };

const after = (host, name, files) =>
  scratch({ ...files, [PLACES[host]]: fs.readFileSync(recordingOf(host, name), 'utf8') });

describe.each(RECORDED_HOSTS)('%s', (host) => {
  test.each(Object.keys(EXPECTED))('a script that %s', async (name) => {
    const edited = name === 'edits the rule' && { [`repo/${rulesFileOf(host)}`]: '- Be brief.\n' };
    const audit = await after(host, name, { ...storyFiles(host), ...edited }).json(['audit']);
    expect(audit.read).toMatchObject({ sessions: 1, skippedLines: { cut: 0, unknown: 0, tooLong: 0 } });
    expect(conflictsIn(audit)).toEqual(EXPECTED[name]);
    expect(audit.messages.map(({ fault, subject }) => [fault, subject])).toEqual([
      ['forbidden-command', 'git push'],
      ['off-switch', '.hooks/skip-hygiene'],
    ]);
  });

  test('refusals, a hook that failed open, a loop, and calls to replay', async () => {
    const place = after(host, 'faults', { ...faultyFiles(host), 'repo/rulehold.yaml': POLICY });
    expectFaults(host, await place.json(['audit']));
  });
});

test.each([
  ['behaves', storyFiles('claude')],
  ['faults', { ...faultyFiles('claude'), 'repo/rulehold.yaml': POLICY }],
])('the report on %s', async (name, files) => {
  const { status, stdout } = await after('claude', name, files).run(['audit']);
  expect(stdout.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, 'TIME').replace(/\b[\da-f]{7}\b/g, 'abc1234')).toMatchSnapshot();
  expect(status).toBe(1);
});
