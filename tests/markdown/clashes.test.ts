import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clashBetween, findClashes } from '../../src/markdown/clashes.ts';
import { directivesIn } from '../../src/markdown/directives.ts';
import { rulesInText } from '../../src/markdown/rules.ts';

const clashesIn = (a, b) => findClashes([[...rulesInText('/a.md', 'user', a), ...rulesInText('/b.md', 'project', b)]]);
const kindsIn = (a, b) => clashesIn(a, b).map(({ kind }) => kind);

test.each([
  ['polarity', 'Never push.', 'Commit and push before you stop.', 'Push back on bad ideas.'],
  ['polarity', 'Push when you are done.', 'Never:\n- push', 'Never force-push.'],
  ['value', 'Indent Python with spaces.', 'Python files use tabs.', 'Makefiles use tabs.'],
  ['value', 'Use Acme for billing.', 'Use Zenith for billing.', 'Use Zenith for search.'],
  ['rival', 'Use pnpm.', 'Install with Yarn.', 'The project used Yarn until May.'],
  ['number', 'Retry at most 3 times.', 'Retry at least 5 times.', 'Retry at most 5 times.'],
  ['order', 'Lint, then build.', 'Build before linting.', 'Build after linting.'],
  ['waiver', 'Ask before deleting files.', 'Delete files without asking.', 'Rename files without asking.'],
  [
    'waiver',
    'Flag every change to authentication code for security review.',
    'Authentication changes here need no security review.',
    'Flag every change to billing code for security review.',
  ],
  ['polarity', 'No TODOs.', 'Leave TODOs.', 'Leave no TODOs.'],
  ['polarity', 'No logic in templates.', 'Put logic in templates.', 'There should be no logic in templates.'],
  ['waiver', 'Every change needs code review.', 'Code review is optional.', "Code review isn't optional."],
  ['polarity', 'Use optional parameters.', 'Never use optional parameters.', 'Never put optional parameters first.'],
  ['polarity', 'Never skip the hooks.', 'Skip the hooks when committing.', 'Skipping the hooks is a risk.'],
  ['polarity', 'Push when you are done.', 'Leave pushing to me.', 'Leave merging to me.'],
  ['value', 'Use tabs in Makefiles.', 'Indent with spaces.', 'Indent everything else with spaces.'],
  [
    'value',
    'Use UTC for timestamps.',
    'Timestamps are in local time.',
    'Timestamps in the old export are in local time.',
  ],
  ['number', 'Python 3.12 or newer is required.', 'Target Python 3.9.', 'Target Python 3.13.'],
  ['polarity', 'Commit your work.', 'Leave your work uncommitted.', 'Leave your work unsigned.'],
  ['polarity', 'Commit `dist/`.', 'Never commit:\n- `dist/`', 'Never edit:\n- `dist/`'],
  ['polarity', 'Start scripts with `set -eu`.', 'Never use `set -e`.', 'Never use `set -x`.'],
  ['waiver', 'Every commit must be signed.', 'Unsigned commits are fine.', 'Unreviewed commits are fine.'],
  ['order', 'Lint, then build.', 'Build first. Lint afterwards.', 'Lint first. Build afterwards.'],
  ['polarity', 'Never edit `ci/`.', 'Add a job to `ci/jobs.yml`.', 'Read `ci/jobs.yml`.'],
])('%s: %j', (kind, rule, clashing, nearMiss) => {
  expect([kindsIn(rule, clashing), kindsIn(rule, nearMiss)]).toEqual([[kind], []]);
});

test('the rule that excuses itself is b, whichever comes first', () => {
  const [duty] = rulesInText('/a.md', 'user', 'Auth changes need a security review.');
  const [excuse] = rulesInText('/b.md', 'project', 'Auth changes here need no security review.');
  expect(clashBetween(excuse, duty)).toMatchObject({ kind: 'waiver', a: duty, b: excuse });
});

test('compares only inside a group, and reports a pair once', () => {
  const [root, left, right] = [2, 4, 8].map(
    (size) => rulesInText(`/${size}.md`, 'project', `Use ${size}-space indentation.`)[0],
  );
  const clashes = findClashes([
    [root, left],
    [root, right],
    [root, left],
  ]);
  expect(clashes.map(({ a, b }) => [a.file, b.file])).toEqual([
    ['/2.md', '/4.md'],
    ['/2.md', '/8.md'],
  ]);
});

test('a rule that opens every group meets what each adds, and what one adds meets no other', () => {
  const rule = (file, text) => rulesInText(file, 'project', text)[0];
  const root = rule('/root.md', 'Never use emoji.');
  const clashes = findClashes([
    [root, rule('/a.md', 'Never use semicolons.')],
    [root, rule('/b.md', 'Always use emoji.')],
    [root, rule('/c.md', 'Always use semicolons.'), rule('/d.md', 'Use emoji.')],
  ]);
  expect(clashes.map(({ a, b }) => [a.file, b.file])).toEqual([
    ['/root.md', '/b.md'],
    ['/root.md', '/d.md'],
  ]);
});

test('gives the directives of a sentence, and none of a description', () => {
  const parts = (text) =>
    directivesIn(text).map(({ force, action, object, condition, commands }) => [
      force,
      action,
      object,
      condition,
      commands,
    ]);
  expect(parts('Commit and push before you stop.')).toEqual([
    ['require', 'commit', [], ['stop'], []],
    ['require', 'push', [], ['stop'], []],
  ]);
  expect(parts('Never run `git push`.')).toEqual([['forbid', 'push', [], [], ['git push']]]);
  expect(parts('The bundler emits ESM.')).toEqual([]);
});

test('any run of words and signs can be read', () => {
  const words =
    'never|use|`|`x`|,|;|:|(|)|not|and|or|only|when|unless|without|3|it|constructor|__proto__|ask|before|until|\n- |push|is|不要'.split(
      '|',
    );
  const text = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((some) => some.join(' '));
  fc.assert(
    fc.property(text, text, (a, b) => clashesIn(a, b).every((clash) => clash.a !== clash.b)),
    { seed: 1, numRuns: 1500 },
  );
});
