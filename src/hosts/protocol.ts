import type { Decision, HookEvent } from '../model/call.ts';
import type { Moment } from '../model/hook.ts';
import type { Machine } from '../system/machine.ts';

export type Payload = Record<string, unknown>;

export interface HookReply {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** How one host talks to a hook. This runs before every tool call, so it imports nothing heavy. */
export interface HookProtocol {
  /** Never throws, so that a payload that `parse` rejects still gets the reply that suits its moment. */
  momentOf(payload: Payload): Moment | undefined;
  /** Throws a RuleholdError on a payload that it cannot understand. `cwd` stands in if the payload has none. */
  parse(payload: Payload, cwd: string): HookEvent;
  /** Where the host cannot ask, `ask` refuses. */
  reply(moment: Moment, decision: Decision): HookReply;
  /** The files and folders, existing or not, through which its hooks can be changed or switched off. */
  settingsPaths(machine: Machine, projectFolders: readonly string[]): string[];
  /** For a host that also runs another's hooks: whether this payload is its own. */
  recognises?(payload: Payload): boolean;
}
