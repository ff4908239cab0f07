import type { Finding, Severity } from '../model/finding.ts';
import type { Survey } from '../stack/survey.ts';

/** A finding before the policy has had its say. `severity` overrides the check's own for this one. */
export type Problem = Omit<Finding, 'check' | 'severity'> & { severity?: Severity };

export interface CheckExample {
  /** Paths start with `repo/`, `home/` or `etc/`. Files ending in `.sh` are executable. */
  files: Record<string, string>;
  /** Further arguments to `rulehold check`. */
  args?: string[];
}

/** One check is one file. Its manual page and `check --explain` are made from these fields. */
export interface Check {
  id: string;
  severity: Severity | 'off';
  /** One sentence: what it finds. */
  summary: string;
  /** A short paragraph: why that hurts, and what the check leaves alone. */
  explanation: string;
  /** The tests require a finding of this check on `bad`, and none on `good`. */
  bad: CheckExample;
  good: CheckExample;
  /** Reads only: it runs nothing, and uses no network. */
  run(survey: Survey): Problem[];
}
