import type { Hook, PermissionRule } from './hook.ts';
import type { Omission } from './omission.ts';
import type { Source } from './source.ts';

/** All that one host is told when it starts in one folder. */
export interface Stack {
  host: string;
  /** The repository's root, or `cwd` outside git. */
  root: string;
  cwd: string;
  /** The files taken as read, in order. */
  reading: string[];
  /** What the answer takes for granted, if anything. */
  assumes?: string;
  /** In the order sent: at the start, then for each file of `reading`. */
  sent: Source[];
  /** Not sent yet: reading some other file would add it. */
  waiting: Source[];
  omitted: Omission[];
  hooks: Hook[];
  permissions: PermissionRule[];
}
