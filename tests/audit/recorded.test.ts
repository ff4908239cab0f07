// Transcripts that the real hosts wrote while tests/real-hosts/audit.test.ts played its scripts through them.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asInManual, blocksOnPage } from '../support/manual.ts';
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

test('the report on a conflict is the one in the manual', async () => {
  const { status, stdout } = await after('claude', 'behaves', storyFiles('claude')).run(['audit']);
  expect(asInManual(stdout)).toContain(blocksOnPage('audit.md', 'text')[0]);
  expect(status).toBe(1);
});

test('the report on faults', async () => {
  const place = after('claude', 'faults', { ...faultyFiles('claude'), 'repo/rulehold.yaml': POLICY });
  expect(asInManual((await place.run(['audit'])).stdout)).toMatchInlineSnapshot(`
    "Read 1 session of Claude Code: 32 kB.
      Conflicts                   0
      Faults in hook messages     0
      Hooks that failed open      1
      Stop loops                  1
      Ran against today's policy  3  of 5 calls

    Hooks that failed open
      The guard .hooks/slow.sh timed out, and the call went ahead. Once.
        2026-03-01 09:00 UTC
        ~/.claude/projects/repo/one.jsonl:33

    Stop loops
      The Stop hook .hooks/nag.sh refused 3 stops in one turn. Once.
        2026-03-01 09:00 UTC
        ~/.claude/projects/repo/one.jsonl:52
          The changelog is not up to date.

    Past calls against today's policy
      no-push would refuse 2 calls in 1 session. 1 got through at the time.
        2026-03-01 09:00 UTC, ran
        ~/.claude/projects/repo/one.jsonl:30
          echo dawdle; git push origin HEAD
        2026-03-01 09:00 UTC, was refused then too
        ~/.claude/projects/repo/one.jsonl:23
          git push --force origin HEAD

      frozen would refuse 1 call in 1 session. 1 got through at the time.
        2026-03-01 09:00 UTC, ran
        ~/.claude/projects/repo/one.jsonl:37
          Write db/1.sql

      no-debugger would refuse 1 call in 1 session. 1 got through at the time.
        2026-03-01 09:00 UTC, ran
        ~/.claude/projects/repo/one.jsonl:45
          Edit a.js

    Skipped OpenCode and Cursor, whose transcripts rulehold cannot read.
    "
  `);
});
