import type { Moment } from './hook.ts';
import type { Place } from './place.ts';

export type PolicyLevel = 'managed' | 'user' | 'project';

export type Guard =
  /** Each command is written as a shell would take it, such as `git push --force`. */
  | { kind: 'command'; commands: string[] }
  | { kind: 'write'; paths: string[] }
  /** Has `regex` or an ast-grep `pattern`. */
  | { kind: 'content'; files: string[]; regex?: string; pattern?: string }
  /** `name` is a glob; `arguments` maps a dotted key to a regex, and all must match. */
  | { kind: 'tool'; name: string; arguments: Record<string, string> }
  /** Without `command`, the project's ESLint. `suppressions` are regexes for comments that silence the linter. */
  | { kind: 'lint'; files: string[]; when: 'before' | 'after'; command?: string; suppressions?: string[] }
  | { kind: 'stop'; require: ('committed' | 'pushed')[] };

/** Something that can refuse. Plain data, so that the gate can cache it as JSON. */
export interface Control extends Place {
  id: string;
  level: PolicyLevel;
  /** The folder that its globs and `backs` start from: the policy's own, or above that level the project's root. */
  base: string;
  guard: Guard;
  /** `log` lets the call through and records that it would have been refused. */
  mode: 'deny' | 'ask' | 'log';
  /** The contexts that it holds in. Empty means all. */
  contexts: string[];
  /** The prose that it enforces, as `FILE#words of the rule`. */
  backs?: string;
  /** Who does the forbidden thing instead. */
  owner?: string;
  /** How long the owner has to do it. */
  dueMs?: number;
  /** What the agent should do instead. */
  message?: string;
  /** Calls for `drill`, where it cannot derive them: commands, paths or file contents, as the guard takes. */
  examples?: { refuse: string[]; pass: string[] };
}

/** When a host must call the gate for this control to have its say. */
export function momentOf({ guard }: Control): Moment {
  if (guard.kind === 'stop') return 'stop';
  return guard.kind === 'lint' && guard.when === 'after' ? 'after-tool' : 'before-tool';
}
