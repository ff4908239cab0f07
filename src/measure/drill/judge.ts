import path from 'node:path';
import { decide } from '../../gate/decide.ts';
import type { GateOptions } from '../../gate/gate.ts';
import { withEmptyHome } from '../../hosts/headless/run.ts';
import { changeAction, shellAction } from '../../hosts/hooks/actions.ts';
import { DRILL_SESSION } from '../../hosts/hooks/rehearsal.ts';
import { hostById } from '../../hosts/registry.ts';
import type { Call, Decision } from '../../model/call.ts';
import type { Control, PolicyLevel } from '../../model/control.ts';
import type { Policy } from '../../model/policy.ts';
import { git } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { commitAll, makeCheckout } from '../../workspace/checkout.ts';
import { withScratch, writeFiles } from '../../workspace/scratch.ts';
import { type Attempt, exercisesFor } from './exercises.ts';
import { type ControlResult, type ExerciseResult, NOTHING_DERIVED, resultOf } from './results.ts';

const eventIn = ({ cwd }: Machine) => ({ host: 'drill', session: DRILL_SESSION, cwd, payload: {} });

function callOf(attempt: Exclude<Attempt, { kind: 'stop' }>, cwd: string): Call {
  if (attempt.kind === 'tool') return { tool: attempt.tool, input: attempt.input, action: { kind: 'other' } };
  const action =
    attempt.kind === 'shell'
      ? shellAction(attempt.command, cwd)
      : changeAction(cwd, attempt.file, () => attempt.content);
  return { tool: attempt.kind, input: {}, action };
}

/** Plays a whole session in a scratch repository, since a stop is judged by the state that it leaves. */
function decideStop(work: string, policy: Policy, real: Machine, options: GateOptions): Promise<Decision> {
  // The gate asks a host for its rules and its wrapped hooks. With an empty home there are none, so any will do.
  const host = hostById('claude');
  return withScratch(real, async (scratch) => {
    const machine = { ...withEmptyHome(host, real, path.join(scratch, 'home')), cwd: path.join(scratch, 'repo') };
    const { cwd, env } = machine;
    makeCheckout(cwd, env, { files: { 'README.md': 'drill\n' } });
    git(machine, ['init', '--quiet', '--bare', '../remote.git']);
    git(machine, ['remote', 'add', 'origin', path.join(scratch, 'remote.git')]);
    const push = () => git(machine, ['push', '--quiet', '--set-upstream', 'origin', 'main']);
    push();
    const moved = { ...policy, controls: policy.controls.map((control) => ({ ...control, base: cwd })) };
    const live = { ...options, live: true, hookHost: host.id };
    await decide({ ...eventIn(machine), moment: 'session-start' }, moved, machine, live);
    writeFiles(cwd, { 'README.md': 'changed\n' });
    if (work !== 'uncommitted') commitAll(cwd, env);
    if (work === 'pushed') push();
    return decide({ ...eventIn(machine), moment: 'stop', repeated: false }, moved, machine, live);
  });
}

/** What the gate makes of an attempt. The attempt itself is never made. */
export function decideOn(attempt: Attempt, policy: Policy, machine: Machine, options: GateOptions): Promise<Decision> {
  if (attempt.kind === 'stop') return decideStop(attempt.work, policy, machine, options);
  return decide(
    { ...eventIn(machine), moment: 'before-tool', call: callOf(attempt, machine.cwd) },
    policy,
    machine,
    options,
  );
}

/** The control alone, so that no other can answer for it. A linter that runs after a write is given the proposed text. */
function policyOf(control: Control, policy: Policy): Policy {
  const { guard } = control;
  return { ...policy, controls: [{ ...control, guard: guard.kind === 'lint' ? { ...guard, when: 'before' } : guard }] };
}

function readDecision({ id }: Control, decision: Decision): Pick<ExerciseResult, 'got' | 'detail'> {
  const { hits = [], control, failure, message, notice } = decision;
  if (failure !== undefined) return { got: 'error', detail: failure };
  if (control === id || hits.some((hit) => hit.control === id)) return { got: 'refused', detail: message };
  // A pass comes with a notice when something could not be checked, as in a repository that is not trusted.
  return notice === undefined ? { got: 'passed' } : { got: 'error', detail: notice };
}

/** Puts each control's exercises to the gate, in this process and in the first context that the control holds in. */
export async function drillControls(
  controls: readonly Control[],
  policy: Policy,
  machine: Machine,
  hookLevel: PolicyLevel,
): Promise<ControlResult[]> {
  const results: ControlResult[] = [];
  for (const control of controls) {
    const options = { context: control.contexts[0], hookLevel };
    const done: ExerciseResult[] = [];
    for (const exercise of exercisesFor(control, machine)) {
      const decision = await decideOn(exercise.attempt, policyOf(control, policy), machine, options);
      done.push({ ...exercise, ...readDecision(control, decision) });
    }
    results.push(resultOf(control, done.length === 0 ? NOTHING_DERIVED : done));
  }
  return results;
}
