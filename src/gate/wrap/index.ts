import type { Decision, HookEvent } from '../../model/call.ts';
import type { Gate } from '../gate.ts';
import { mayHaveWrapped, WRAPPED_MOMENTS } from './guard.ts';

/** What the wrapped hooks come to, once the order has been applied. */
export interface Heard {
  decisions: Decision[];
  /** One of them wanted a push that is forbidden. */
  withheldPush: boolean;
}

/** Runs the wrapped hooks of this moment, if this gate is the one to. */
export async function hearWrapped(event: HookEvent, gate: Gate): Promise<Heard> {
  const isDue = gate.live && WRAPPED_MOMENTS.includes(event.moment) && mayHaveWrapped(gate.hookHost, gate.machine);
  return isDue ? (await import('./hear.ts')).hear(event, gate) : { decisions: [], withheldPush: false };
}
