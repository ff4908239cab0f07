import type { Omission } from './omission.ts';
import type { Place } from './place.ts';
import type { Layer } from './source.ts';

/** The hosts' many event names, reduced to the moments that rulehold acts on. */
export type Moment = 'session-start' | 'prompt' | 'before-tool' | 'after-tool' | 'stop' | 'other';

export type InactiveCause =
  | 'switched-off'
  | 'untrusted'
  | 'unreviewed'
  /** The host drops the file that holds it, or never opens that file. */
  | 'file-ignored'
  | 'unknown-event'
  | 'malformed'
  /** Its matcher or condition fits no tool. */
  | 'no-match';

/** Why the host does not apply something. Both fields are absent while it is in force. */
export interface Standing {
  /** A sentence. */
  inactive?: string;
  cause?: InactiveCause;
}

/** One handler in a host's settings. */
export interface Hook extends Place, Standing {
  layer: Layer;
  /** As written. */
  event: string;
  moment: Moment;
  matcher?: string;
  type: 'command' | 'prompt' | 'http' | 'plugin';
  /** The command line, prompt text, address or plugin file. */
  action: string;
  /** Set when `action` is a program that starts without a shell. */
  args?: string[];
  /** Set if it asks for another shell than the usual one. */
  shell?: 'powershell';
  /** A permission rule that the call must also match. */
  condition?: string;
  timeoutMs?: number;
  /** The host does not wait for its answer. */
  background?: boolean;
  /** It is set to refuse the call if it fails. */
  failsClosed?: boolean;
  /** The folder that its settings make it start in. */
  workingFolder?: string;
  /** The folder of the plugin or extension that brings it. */
  pluginFolder?: string;
  /** The name of the host that it was written for, if that is another. */
  borrowedFrom?: string;
}

export interface PermissionRule extends Place, Standing {
  layer: Layer;
  effect: 'allow' | 'ask' | 'deny';
  /** As written, such as `Bash(git push *)`. */
  rule: string;
}

export interface HookSetup {
  hooks: Hook[];
  permissions: PermissionRule[];
  /** Hook and settings files that the host drops or never reads. */
  omitted: Omission[];
}

export const isInForce = ({ inactive }: Standing): boolean => inactive === undefined;
