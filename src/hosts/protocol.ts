import type { Decision, HookEvent } from '../model/call.ts';
import type { Moment } from '../model/hook.ts';

export interface HookReply {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** How one host talks to a hook. This runs before every tool call, so it imports nothing heavy. */
export interface HookProtocol {
  /** Throws a RuleholdError on a payload that it cannot understand. `cwd` stands in if the payload has none. */
  parse(payload: Record<string, unknown>, cwd: string): HookEvent;
  reply(moment: Moment, decision: Decision): HookReply;
}
