interface Origin {
  /** The aliases, scripts and functions that led here, outermost first. */
  via: readonly string[];
}

/** A program that would be started. Its words may hold the placeholders of `unknown.ts`. */
export interface Run extends Origin {
  program: string;
  args: readonly string[];
  /** The folder that it would start in. */
  cwd?: string;
}

export interface Write extends Origin {
  /** Absolute and with links resolved, unless it starts with a placeholder. */
  file: string;
  /** The same file by the name that the command gave it, links unresolved. */
  named: string;
  /**
   * `file` may create it; `existing` only changes a file that is there; `tree` also takes all that is under it;
   * `folder` makes or removes an empty folder.
   */
  reach: 'file' | 'existing' | 'tree' | 'folder';
  /** Git puts back a text that it already holds. */
  isRestored?: boolean;
}

/** Commands that would run, but could not be read. */
export interface Gap extends Origin {
  /** A sentence without its full stop. */
  why: string;
  /** The source, where it is at hand and only its meaning is in doubt. */
  text?: string;
}

/** What a command line could do, on any of its branches. */
export interface Effects {
  runs: Run[];
  writes: Write[];
  gaps: Gap[];
  /** The text of a written file once the line has run, where the line itself spells it out. */
  textAfter: (file: string) => string | undefined;
}
