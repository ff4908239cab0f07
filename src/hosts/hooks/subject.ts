import type { PermissionRule } from '../../model/hook.ts';

/** A call, taken apart for the permission rules. */
export interface Subject {
  tool: string;
  /** The words of each command in a shell line. */
  commands: string[][];
  /** Absolute. */
  files: string[];
}

/** A permission rule, with its host's way of matching it. */
export interface Matching {
  rule: PermissionRule;
  covers: (subject: Subject) => boolean;
}
