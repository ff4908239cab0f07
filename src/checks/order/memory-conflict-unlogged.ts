import { memoryConflicts } from '../../policy/order/memories.ts';
import { dateNote } from '../../policy/order/memory-log.ts';
import type { Check } from '../check.ts';

const KEPT = {
  'repo/rulehold.yaml':
    'version: 1\norder:\n  - { tier: notes, from: "notes/*.md", newestWins: true }\nmemories: { log: "LOG.md#Corrections" }\n',
  'repo/notes/new.md': '---\ndate: 2026-05-19\n---\nNever push.\n',
};

export const memoryConflictUnlogged: Check = {
  id: 'memory-conflict-unlogged',
  severity: 'note',
  summary: 'Two memories disagree, and the log that the policy names does not say so.',
  explanation:
    'If the newer memory applies in silence, the older is never retired and goes on being read. This runs only where ' +
    'the policy names a log, and only for conflicts that the order decides.',
  bad: { files: { ...KEPT, 'repo/notes/old.md': '---\ndate: 2026-01-05\n---\nPush your work.\n' } },
  good: { files: KEPT },
  run: (survey) =>
    (survey.policy.memoryLog ? memoryConflicts(survey, survey.stacks) : [])
      .filter(({ decided, logged }) => decided && !logged)
      .map(({ subject, memories: [applied, retired] }) => ({
        message: `Two memories disagree on ${subject}, and the conflict is not logged.`,
        remedy: 'Retire the one that loses, or run `rulehold order memories --log`.',
        locations: [
          { file: retired.file, line: retired.line, label: `loses (${dateNote(retired)})` },
          { file: applied.file, line: applied.line, label: `applies (${dateNote(applied)})` },
        ],
      })),
};
