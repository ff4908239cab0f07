import type { Check } from '../check.ts';
import { surprisesOf } from './surprises.ts';

export const scopeIgnored: Check = {
  id: 'scope-ignored',
  severity: 'warning',
  summary: 'A rule is meant for some files, and the host does not read its scope.',
  explanation:
    'An unquoted `*` is not valid YAML, and each host has its own key for patterns. Either slip is silent: the rule ' +
    'is then sent for every file, where it can clash with the rules of other parts of the repository.',
  bad: { files: { 'repo/.claude/rules/sql.md': '---\npaths:\n  - **/*.sql\n---\n- Write keywords in capitals.\n' } },
  good: { files: { 'repo/.claude/rules/sql.md': '---\npaths:\n  - "**/*.sql"\n---\n- Write keywords in capitals.\n' } },
  run: (survey) =>
    surprisesOf(survey, 'scope-ignored', () => 'Put the patterns, each in quotes, under the key that this host reads.'),
};
