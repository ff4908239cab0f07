import type { Call, Decision, HookEvent } from '../model/call.ts';
import type { Policy } from '../model/policy.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { judgeCall, needsText } from './call.ts';
import { judgeStop, noteSessionStart } from './changes/index.ts';
import { failClosed } from './failure.ts';
import { type Gate, type GateOptions, openGate } from './gate.ts';
import { decisionOf, withoutOffSwitches } from './objections.ts';
import { orderNote, pastedNote } from './order/notes.ts';
import { judgeTexts, judgeWritten } from './texts.ts';
import { toolObjections } from './tools.ts';
import { writeObjections } from './writes.ts';

/** The parts get to name their own missed deadline before the gate gives up on them. */
const GRACE_MS = 500;

const passing = (message?: string): Decision => ({ verdict: 'pass', ...(message !== undefined && { message }) });

async function beforeTool(call: Call, gate: Gate): Promise<Decision> {
  const judgement = await judgeCall(call, gate, () => ({ toolObjections, writeObjections }));
  return needsText(judgement, gate) ? judgeTexts(call, judgement, gate) : decisionOf(judgement.objections);
}

async function dispatch(event: HookEvent, gate: Gate): Promise<Decision> {
  if (gate.live && event.moment !== 'stop') await noteSessionStart(gate.controls, gate);
  switch (event.moment) {
    case 'session-start':
      return passing(orderNote(gate.policy));
    case 'prompt':
      return passing(pastedNote(gate.policy, event.prompt));
    case 'before-tool':
      return beforeTool(event.call, gate);
    case 'after-tool':
      return judgeWritten(event.call, gate);
    case 'stop':
      return gate.live ? judgeStop(gate.controls, { ...gate, repeated: event.repeated }) : passing();
    case 'other':
      return passing();
  }
}

function byDeadline(work: Promise<Decision>, deadline: number): Promise<Decision> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new RuleholdError('Judging it took too long.')),
      deadline - Date.now() + GRACE_MS,
    );
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * What the gate makes of one event, for a host that was started in `machine.cwd`. It never throws: it fails closed.
 * It logs nothing, and keeps no state unless `options.live` is set.
 */
export async function decide(
  event: HookEvent,
  policy: Policy,
  machine: Machine,
  options: GateOptions = {},
): Promise<Decision> {
  if (policy.files.length === 0) return passing();
  const judge = async () => {
    const gate = openGate(event, policy, machine, options);
    return byDeadline(dispatch(event, gate), gate.deadline);
  };
  const decision = await judge().catch((error: unknown) => failClosed(error, event.moment, event, machine));
  return withoutOffSwitches(decision, policy.offSwitches);
}
