import type { Call, Decision, HookEvent } from '../model/call.ts';
import type { Policy } from '../model/policy.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { judgeCall, needsText } from './call.ts';
import { judgeStop, noteSessionStart } from './changes/index.ts';
import { failClosed } from './failure.ts';
import { type Gate, type GateOptions, openGate } from './gate.ts';
import { asOne, decisionOf, withoutOffSwitches } from './objections.ts';
import { orderNote, pastedNote } from './order/notes.ts';
import { judgeWork, noteTouched, noteTurnStart, type StopEvent } from './stop/index.ts';
import { newlyTouched } from './stop/touched.ts';
import { judgeTexts, judgeWritten } from './texts.ts';
import { toolObjections } from './tools.ts';
import { type Heard, hearWrapped } from './wrap/index.ts';
import { writeObjections } from './writes.ts';

/** The parts get to name their own missed deadline before the gate gives up on them. */
const GRACE_MS = 500;

const passing = (message?: string): Decision => ({ verdict: 'pass', ...(message !== undefined && { message }) });

async function beforeTool(call: Call, gate: Gate): Promise<Decision> {
  const judgement = await judgeCall(call, gate, () => ({ toolObjections, writeObjections }));
  if (gate.live) await noteTouched(gate, newlyTouched(gate, call, judgement));
  return needsText(judgement, gate) ? judgeTexts(call, judgement, gate) : decisionOf(judgement.objections);
}

async function atStop(event: StopEvent, gate: Gate, heard: Heard): Promise<Decision> {
  const changes = await judgeStop(gate.controls, { ...gate, repeated: event.repeated });
  return asOne([changes, await judgeWork(event, gate, heard.withheldPush)]);
}

async function dispatch(event: HookEvent, gate: Gate, heard: Heard): Promise<Decision> {
  if (gate.live && event.moment !== 'stop') await noteSessionStart(gate.controls, gate);
  if (gate.live && (event.moment === 'session-start' || event.moment === 'prompt')) await noteTurnStart(gate);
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
      return gate.live ? atStop(event, gate, heard) : passing();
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
  const failed = (error: unknown) => failClosed(error, event.moment, event, machine);
  const judge = async () => {
    const opened = openGate(event, policy, machine, options);
    const start = Date.now();
    const heard = await hearWrapped(event, opened);
    // Wrapped hooks have a time limit of their own.
    const gate = { ...opened, deadline: opened.deadline + Date.now() - start };
    return asOne([...heard.decisions, await byDeadline(dispatch(event, gate, heard), gate.deadline).catch(failed)]);
  };
  const decision = await judge().catch(failed);
  return withoutOffSwitches(decision, policy.offSwitches);
}
