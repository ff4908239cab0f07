import type { Control } from './control.ts';
import type { Moment } from './hook.ts';

/** A file that an edit tool or a patch is about to change. */
export interface FileChange {
  /** Absolute, with links unresolved. */
  file: string;
  /**
   * The file's text after the call, by the host's own editing rules; undefined if the call deletes it.
   * `read` gives any file's present text. Throws a RuleholdError if the result cannot be worked out.
   */
  proposed: (read: (file: string) => string | undefined) => string | undefined;
}

export type Action =
  | { kind: 'shell'; command: string; cwd: string }
  | { kind: 'change'; changes: FileChange[] }
  /** A tool that is known to change nothing. */
  | { kind: 'read' }
  /** Any other tool, MCP ones included. It may change something. */
  | { kind: 'other' };

/** A tool call, in terms that no longer depend on the host. */
export interface Call {
  /** The host's own name for the tool. */
  tool: string;
  input: Record<string, unknown>;
  action: Action;
}

interface EventBase {
  /** The host that really sent it, which need not be the one whose settings named the hook. */
  host: string;
  session: string;
  cwd: string;
  payload: Record<string, unknown>;
}

export type HookEvent = EventBase &
  (
    | { moment: 'before-tool' | 'after-tool'; call: Call }
    | { moment: 'prompt'; prompt: string }
    /** `repeated`: a hook has already refused this stop. */
    | { moment: 'stop'; repeated: boolean }
    | { moment: Extract<Moment, 'session-start' | 'other'> }
  );

export interface Hit {
  control: string;
  mode: Control['mode'];
  /** The command as the control names it, the file, or the tool. */
  subject: string;
}

export interface Decision {
  /** `pass` grants nothing: it is silence. At a stop, `deny` makes the agent go on. */
  verdict: 'pass' | 'ask' | 'deny';
  /** For the agent: the reason for a refusal, or context to add on a pass. Never holds an off switch. */
  message?: string;
  /** For the person, where the host has a channel that the agent does not read. */
  notice?: string;
  /** The id of the control that decided. */
  control?: string;
  /** Each control that the call went against, those that only ask or log included. Safe to log. */
  hits?: Hit[];
  /** Set when the gate could not judge: the cause. */
  failure?: string;
}
