import type { Omission } from './omission.ts';
import type { Place } from './place.ts';
import type { Layer } from './source.ts';

/** The hosts' many event names, reduced to the moments that rulehold acts on. */
export type Moment = 'session-start' | 'prompt' | 'before-tool' | 'after-tool' | 'stop' | 'other';

/** One handler in a host's settings. */
export interface Hook extends Place {
  layer: Layer;
  /** As written. */
  event: string;
  moment: Moment;
  matcher?: string;
  type: 'command' | 'prompt' | 'http' | 'plugin';
  /** The command line, prompt text, address or plugin file. */
  action: string;
  /** Why the host does not run it. Absent for a hook that is in force. */
  inactive?: string;
}

export interface PermissionRule extends Place {
  layer: Layer;
  effect: 'allow' | 'ask' | 'deny';
  /** As written, such as `Bash(git push *)`. */
  rule: string;
  /** Why the host does not apply it. Absent for a rule that is in force. */
  inactive?: string;
}

export interface HookSetup {
  hooks: Hook[];
  permissions: PermissionRule[];
  /** Hook and settings files that the host drops or never reads. */
  omitted: Omission[];
}
