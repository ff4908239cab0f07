import type { Hook, HookSetup } from '../model/hook.ts';
import type { Machine } from '../system/machine.ts';
import type { ProcessResult } from '../system/process.ts';

export interface Surroundings {
  /** The folder that a hook starts in, until the agent changes folder. */
  cwd: string;
  /** What the host adds to its environment. */
  variables: Record<string, string>;
}

/** What a host makes of one hook's answer. `none` lets the call go on; `unknown` is one that we cannot run. */
export interface HookVerdict {
  effect: 'deny' | 'ask' | 'allow' | 'none' | 'unknown';
  /** Completes "It …", as in "exited 1, which only counts as an error". */
  why: string;
  /** The hook's own words. */
  said?: string;
  /** The arguments that the hook puts in place of the call's. */
  rewritten?: Record<string, unknown>;
}

/** The facts about a host's hooks that hold whatever the settings say. */
export interface HookDialect {
  events: readonly string[];
  /** As matchers see them, the usual one first. */
  tools: { shell: readonly [string, ...string[]]; write: readonly string[]; other: readonly string[] };
  matches(matcher: string | undefined, tool: string): boolean;
  /** For a hook that runs before a tool call. */
  verdictOf(hook: Hook, result: ProcessResult): HookVerdict;
  /** A sentence that says how a hook refuses a call. */
  howToRefuse: string;
  surroundingsOf(hook: Hook, machine: Machine): Surroundings;
  /** The program that runs a hook's command line. */
  shell: 'sh' | 'bash';
  /** What a `timeout` of 1 means. */
  timeoutUnitMs: number;
  usualTimeoutMs: number;
  /** How many refusals of a stop in a row it honours, if it has a limit. */
  stopLimit?: number;
  /** Whether a hook's folder depends on where the host was started or the agent went. */
  folderVaries: boolean;
  /** Shell text for the project's folder. */
  projectFolder: string;
}

/** How one host keeps and treats hooks. */
export interface HookSupport {
  /** The hooks and permission rules that a host started in `machine.cwd` would find. Runs nothing. */
  discover(machine: Machine): HookSetup;
  dialect: HookDialect;
}
