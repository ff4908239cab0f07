import path from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../src/stack/project.ts';
import { surveyOf } from '../../src/stack/survey.ts';
import { scratch } from '../support/scratch.ts';

/** Each distinct set of files that the host sends together. */
function together(files, host) {
  const { machine, cwd } = scratch(files);
  const { views } = surveyOf(openProject(machine, { host }));
  return [
    ...new Set(
      views.map(({ sources }) =>
        sources
          .map(({ file }) => path.basename(path.relative(cwd, file).replaceAll('/', '-'), '.md'))
          .sort()
          .join(' '),
      ),
    ),
  ].sort();
}

const scoped = (pattern) => `---\npaths:\n  - "${pattern}"\n---\nText.\n`;

test.each(['claude', 'codex'])('%s never sends sibling packages together', (host) => {
  const files = {
    'repo/AGENTS.md': 'Root.',
    'repo/a/AGENTS.md': 'A.',
    'repo/b/AGENTS.md': 'B.',
    'repo/b/c/AGENTS.md': 'C.',
  };
  expect(together(files, host)).toEqual(['AGENTS', 'AGENTS a-AGENTS', 'AGENTS b-AGENTS', 'AGENTS b-AGENTS b-c-AGENTS']);
});

test('scoped rules are together only where some file matches both', () => {
  const files = {
    'repo/.claude/rules/ts.md': scoped('**/*.{ts,tsx}'),
    'repo/.claude/rules/web.md': scoped('Web/**'),
    'repo/.claude/rules/go.md': scoped('*.go'),
    'repo/web/a.tsx': '',
    'repo/api/a.go': '',
  };
  expect(together(files, 'claude')).toEqual(['', '.claude-rules-go', '.claude-rules-ts .claude-rules-web']);
});

test("a folder's own settings get a start of their own", () => {
  const files = {
    'repo/CLAUDE.md': 'Root.',
    'repo/a/CLAUDE.md': 'A.',
    'repo/b/CLAUDE.md': 'B.',
    'repo/b/.claude/settings.json': '{ "claudeMdExcludes": ["{{ROOT}}/repo/CLAUDE.md"] }',
  };
  expect(together(files, 'claude')).toContain('b-CLAUDE');
});
