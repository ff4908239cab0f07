import { expect, test } from 'vitest';
import { startHost } from '../support/loaded.ts';

const rule = (yaml) => `---\n${yaml}\n---\nbody\n`;

const FILES = {
  'repo/AGENTS.md': 'root',
  'repo/a/AGENTS.md': 'nested',
  'repo/.cursor/rules/always.mdc': rule('globs: *.py\nalwaysApply: true'),
  'repo/.cursor/rules/asked.mdc': rule('description: d\nglobs:\nalwaysApply: false'),
  'repo/.cursor/rules/plain.md': 'plain',
  'repo/.cursor/rules/quoted.mdc': rule('alwaysApply: "true"'),
  'repo/.cursor/rules/scoped.mdc': rule('globs: **/*.{ts,tsx}, docs/**'),
};

test('front matter decides when a rule is sent', () => {
  const { start, surprises } = startHost('cursor', FILES);
  expect(start).toEqual({
    sent: [
      'AGENTS.md:1 project instructions',
      '.cursor/rules/always.mdc:5 project rules',
      '.cursor/rules/asked.mdc:2 project description',
    ],
    omitted: [
      '.cursor/rules/asked.mdc on-request',
      '.cursor/rules/plain.md never-read',
      '.cursor/rules/quoted.mdc on-request',
    ],
  });
  expect(surprises).toEqual(['.cursor/rules/always.mdc:2 scope-ignored']);
});

test('a read adds the matching rules and the AGENTS.md files above it, once', () => {
  const { afterReading, beyond } = startHost('cursor', FILES);
  const both = ['.cursor/rules/scoped.mdc:4 project rules', 'a/AGENTS.md:1 nested instructions'];
  expect(afterReading('repo/b/x.py').sent).toEqual([]);
  expect(afterReading('repo/a/x.tsx', 'repo/a/y.ts').sent).toEqual(both);
  expect(beyond()).toEqual({ sent: both, omitted: [] });
});
