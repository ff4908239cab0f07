import { lintWithEslint } from './eslint/client.ts';
import type { LintJob, TextFinding } from './finding.ts';
import { lintByCommand } from './linter-command.ts';

/**
 * Lints texts as the files that they are named for, written or not. Without `command`, the project's ESLint does it.
 * A linter that is missing, crashes or is late throws a RuleholdError: it never counts as clean.
 */
export const lintTexts = (job: LintJob, command?: string): Promise<TextFinding[]> =>
  command === undefined ? lintWithEslint(job) : lintByCommand(command, job);
