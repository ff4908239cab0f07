import type { Place } from '../../model/place.ts';
import type { Machine } from '../../system/machine.ts';

/** What a linter, a pattern or the search for suppression comments found in a text. Columns count from 1. */
export interface TextFinding extends Place {
  column: number;
  /** Absent if the finding runs to the end of its line or beyond. */
  endColumn?: number;
  rule: string;
  message: string;
  /** For a comment that silences a later line, that line. */
  silences?: number;
}

/** The rule of a finding that says the linter could not parse the text, and so saw nothing else in it. */
export const SYNTAX_ERROR = 'syntax-error';

/** Files as they are to be seen, whatever is on disk, by absolute path. Undefined stands for "no such file". */
export type Texts = ReadonlyMap<string, string | undefined>;

export interface LintJob {
  machine: Machine;
  /** The folder that a linter's command runs in. */
  root: string;
  /** In milliseconds, as `Date.now()` counts. */
  deadline: number;
  /** The files to lint. Each has its text in `texts`. */
  files: string[];
  texts: Texts;
  /** Report what inline comments would silence. */
  ignoreSuppressions?: boolean;
}
