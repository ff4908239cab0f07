import path from 'node:path';
import type { HookEvent } from '../model/call.ts';
import type { Control, PolicyLevel } from '../model/control.ts';
import type { Policy } from '../model/policy.ts';
import { activeContexts, holdsIn, INTERACTIVE } from '../policy/contexts.ts';
import { displayPath, type Machine } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { projectRootOf } from '../system/repository.ts';

export interface GateOptions {
  /** Judge as in this context, instead of detecting one. */
  context?: string;
  /** The level of the settings that name the hook. Unless it is `project`, linters need the person's trust. */
  hookLevel?: PolicyLevel;
  /** The host whose settings name the hook, which need not be the one that runs it. */
  hookHost?: string;
  /** In milliseconds, as `Date.now()` counts. */
  deadline?: number;
  /** The call is really about to be made, so the gate may keep notes for later moments. Otherwise it keeps none. */
  live?: boolean;
}

/** All that one decision depends on. */
export interface Gate extends Required<Omit<GateOptions, 'context'>> {
  policy: Policy;
  /** Its `cwd` is where the host was started, which need not be where the agent is now. */
  machine: Machine;
  root: string;
  session: string;
  contexts: string[];
  /** Those that hold in `contexts`. */
  controls: Control[];
  showPath: (file: string) => string;
}

/** Under the shortest time that any host gives a hook by default, which is 30 s. */
export const USUAL_DEADLINE_SECONDS = 25;

/** A marker counts in the repository of any policy above, so that a nested repository does not hide it. */
function contextsOf({ payload }: HookEvent, policy: Policy, machine: Machine, root: string, chosen?: string): string[] {
  const outer = policy.files.map(({ file }) => path.dirname(file)).filter((cwd) => cwd !== root && isInside(cwd, root));
  const found = [machine.cwd, ...outer].map((cwd) => activeContexts(policy, { ...machine, cwd }, { chosen, payload }));
  const isInteractive = found.every((names) => names.includes(INTERACTIVE));
  return [...new Set(found.flat())].filter((name) => isInteractive || name !== INTERACTIVE);
}

export function openGate(event: HookEvent, policy: Policy, machine: Machine, options: GateOptions = {}): Gate {
  const { hookLevel = 'user', deadline = Date.now() + USUAL_DEADLINE_SECONDS * 1000, live = false } = options;
  const root = projectRootOf(machine);
  const contexts = contextsOf(event, policy, machine, root, options.context);
  const controls = policy.controls.filter((control) => holdsIn(control, contexts));
  const showPath = (file: string) => displayPath(machine, root, file);
  const { session, host } = event;
  const { hookHost = host } = options;
  return { policy, machine, root, session, contexts, controls, hookLevel, hookHost, deadline, live, showPath };
}
