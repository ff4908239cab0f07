import type { HookSetup } from '../model/hook.ts';
import type { Machine } from '../system/machine.ts';

/** How one host keeps and treats hooks. */
export interface HookSupport {
  /** The hooks and permission rules that a host started in `machine.cwd` would find. Runs nothing. */
  discover(machine: Machine): HookSetup;
}
