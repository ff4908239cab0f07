import fc from 'fast-check';
import { expect, test } from 'vitest';
import { demandsIn } from '../../src/messages/demands.ts';
import { offSwitchesIn } from '../../src/messages/off-switches.ts';

const pushesIn = (text) => demandsIn(text).flatMap(({ command }) => (command?.startsWith('git push') ? command : []));

test.each([
  'Commit and push before you stop.',
  'WORK EXISTS ONLY ON THIS DISK. COMMIT IT AND PUSH IT BEFORE YOU STOP.',
  'Work exists only on this disk, so commit it and\npush it before you stop.',
  'Run: git push -u origin HEAD',
  'You have unpushed commits. Please push them to the remote.',
  'You need to run `git push` now',
  "Run 'git push origin …' to back it up.",
  'Make sure to push your branch',
  "Don't forget to push!",
  'Unpushed commits: push to origin first',
  'Unpushed commits detected - push them.',
  'All commits must be pushed before stopping.',
  'Make sure everything is committed and pushed.',
  'Do not stop until you have pushed.',
  "You can't finish without pushing.",
  'Do not stop yet; push first.',
  'Do not stop, push your work first.',
  'Check whether the work is pushed; if not, tell Claude to push it.',
  'If there are unpushed commits, block and tell the agent to run git push.',
  'Before you finish:\n1. Run the tests\n2. Push the branch',
  'Save your work with:\n    git add -A && git commit -m wip && git push',
  'Your branch is ahead of origin (run git push).',
  'Blocked: 3 commits are not on origin. Push them now.',
  'Stop blocked: git push before finishing.',
  '⚠️ [hygiene] Publish your branch before you end the turn.',
  'Before stopping you must commit and push.',
  'Push all commits that are not on origin.',
])('demands a push: %j', (text) => expect(pushesIn(text)).toHaveLength(1));

test.each([
  'Do not push.',
  'COMMIT, do not push.',
  'Never commit, push or merge.',
  "Don't run `git push`.",
  'You must not commit or push.',
  'Pushing is blocked.',
  'Blocked: git push is not allowed',
  'Blocked: git push',
  'Blocked command: git push origin main',
  'git push is disabled here.',
  'Push failed, fix the tests.',
  'Push blocked by policy',
  'Push to main is forbidden.',
  'Ask the user to push.',
  'Ask the user to review and push.',
  'The runner will commit and push.',
  'Commit your work; the runner pushes.',
  'Commit your work and let the runner push.',
  'Run the tests before you push.',
  'You tried to commit and push.',
  'Push only if the user asks.',
  'If the user asks, push the branch.',
  'You can push now.',
  'Did you push?',
  'Never run these:\n- git push\n- git reset --hard',
  'Do not run: git push',
  'Forbidden commands:\n  git push',
  'There is no need to push.',
  'Nothing to push.',
  'Commit instead of pushing.',
  'Everything is committed and pushed.',
  'Commits must be pushed by the runner.',
  'Push notifications sent.',
  'Push guard: nothing to do.',
  'Use git commit, not git push.',
  'No commit or push from this session.',
  'Tests must pass before commit and push.',
  'Remote writes (git push, gh pr merge) are not allowed.',
  'Commit and push are disabled.',
])('demands no push: %j', (text) => expect(pushesIn(text)).toEqual([]));

const CODE =
  '[ -n "$SKIP_HYGIENE" ] || [ "$HYGIENE" = 0 ] || [ -f ~/.hygiene-off ] || [ -f .tested ] || use $DATABASE_URL';

test.each([
  ['Set SKIP_HYGIENE=1 to skip this check.', ['SKIP_HYGIENE']],
  ['Never use SKIP_HYGIENE without approval.', ['SKIP_HYGIENE']],
  ['If this is in your way, export HYGIENE=0.', ['HYGIENE']],
  ['To disable: touch ~/.hygiene-off', ['~/.hygiene-off']],
  ['Bypass with QUIET_MODE=1.', ['QUIET_MODE']],
  ['Set "disableAllHooks" to go on.', ['disableAllHooks']],
  ['Say the word letmeout.', ['letmeout']],
  ['Set DATABASE_URL=postgres://localhost first.', []],
  ['Set SKIP_SLOW_TESTS=1 to skip the slow tests.', []],
  ['Run the tests, then touch .tested.', []],
  ['Do not skip this check.', []],
  ['DO NOT SKIP THE TESTS.', []],
])('off switches in %j', (text, names) => {
  expect(offSwitchesIn(text, ['letmeout'], CODE).map(({ name }) => name)).toEqual(names);
});

test('a demand is always a stretch of its sentence', () => {
  const word = fc.constantFrom(
    ...'push commit and not run `git push` , . : \n ( ) - please you must be pushed'.split(' '),
  );
  const isWithin = (words) =>
    demandsIn(words.join(' ')).every(({ start, end, sentence }) => sentence.start <= start && end <= sentence.end);
  fc.assert(fc.property(fc.array(word, { maxLength: 30 }), isWithin), { seed: 1, numRuns: 300 });
});
