import type { PolicyLevel } from '../model/control.ts';
import type { Hook, HookSetup, PermissionRule } from '../model/hook.ts';
import type { Machine } from '../system/machine.ts';
import type { ProcessResult } from '../system/process.ts';
import type { GateCall } from './hooks/gate-command.ts';
import type { RawCall } from './stand-in/script.ts';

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
  /** At a start or a prompt, output that is not JSON goes to the model. */
  takesPlainContext?: boolean;
  /** What a `timeout` of 1 means. */
  timeoutUnitMs: number;
  usualTimeoutMs: number;
  /** How many refusals of a stop in a row it honours, if it has a limit. 0 if a stop cannot be refused. */
  stopLimit?: number;
  /** Whether a hook's folder depends on where the host was started or the agent went. */
  folderVaries: boolean;
  /** Shell text for the project's folder. */
  projectFolder: string;
  /** Why a guard that was written for another host misjudges on this one. Completes "…, but …". */
  misfitOf?(hook: Hook, text: string): string | undefined;
}

/** What installing the gate does to one file. Both functions throw a RuleholdError on text that they cannot edit. */
export interface InstallPart {
  file: string;
  add(text: string | undefined): string;
  /** Undefined deletes the file. */
  remove(text: string): string | undefined;
  /** A sentence on why this file is needed too, where that is not obvious. */
  reason?: string;
  /** Other installs may need the same change, so it stays until the last of them is removed. */
  shared?: boolean;
}

/** `machine.cwd` is the project's root. */
export type Installer = (machine: Machine, level: PolicyLevel, gate: GateCall) => InstallPart[];

export type RehearsalStep = ({ hook: Hook } | { rule: PermissionRule }) & HookVerdict;

/** What a headless host would do with a call to an allow-listed tool. */
export interface Rehearsal {
  outcome: 'blocked' | 'ran';
  /** A sentence. */
  why: string;
  /** Each hook that was run and each rule that fits. */
  steps: RehearsalStep[];
}

export interface RehearsalOptions {
  /** Runs only the hooks that this accepts, and tries no permission rule. */
  only?: (hook: Hook) => boolean;
}

/** Runs the hooks that the host would run for `call`, and never the call itself. */
export type Rehearse = (machine: Machine, call: RawCall, options?: RehearsalOptions) => Promise<Rehearsal>;

/** How one host keeps and treats hooks. */
export interface HookSupport {
  /** The hooks and permission rules that a host started in `machine.cwd` would find. Runs nothing. */
  discover(machine: Machine): HookSetup;
  dialect: HookDialect;
  /** For a host that skips hooks until a person approves them: the files, in a scratch home, that stand in for that. */
  approval?(machine: Machine): Record<string, string>;
  /** These two load on demand, since `show` needs neither. */
  installer(): Promise<Installer>;
  rehearser(): Promise<Rehearse>;
}
