// Past calls, put to today's policy. No linter is started, and nothing of the repository is run.
import { judgeCall, needsText } from '../gate/call.ts';
import { type Gate, openGate, USUAL_DEADLINE_SECONDS } from '../gate/gate.ts';
import { decisionOf } from '../gate/objections.ts';
import { plainReadTest } from '../gate/plain-reads.ts';
import { judgeTexts } from '../gate/texts.ts';
import { toolObjections } from '../gate/tools.ts';
import { writeObjections } from '../gate/writes.ts';
import { type RecordedCall, replacedBy } from '../hosts/transcript.ts';
import type { Decision, HookEvent } from '../model/call.ts';
import type { Control } from '../model/control.ts';
import type { Policy } from '../model/policy.ts';
import { holdsIn, INTERACTIVE } from '../policy/contexts.ts';
import type { Project } from '../stack/project.ts';
import { messageOf } from '../system/errors.ts';
import { frozen, type Machine } from '../system/machine.ts';
import { withTexts } from '../system/overlay.ts';
import { memoize } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { listed } from '../system/words.ts';
import { remembering } from './recent.ts';

export type Verdict = Pick<Decision, 'hits' | 'failure'>;
export type ToolEvent = Extract<HookEvent, { call: unknown }>;

export interface Replayer {
  /** What the policy holds that cannot be replayed, and why. */
  leftOut: [what: string, why: string][];
  /** Absent if no control is left to ask. */
  judge?: (event: ToolEvent, call: RecordedCall) => Verdict | Promise<Verdict>;
}

const PASS: Verdict = {};
const GLOB_JUDGES = { toolObjections, writeObjections };
const MOST_REMEMBERED = 20_000;
/** What the file system has answered is forgotten this often, so that it does not fill the memory. */
const CALLS_PER_SNAPSHOT = 20_000;

function whyLeftOut(control: Control, contexts: readonly string[]): string | undefined {
  if (control.guard.kind === 'lint') return 'it needs a linter, and the code as it was then';
  if (control.guard.kind === 'stop') return 'it needs the state of git as it was then';
  if (holdsIn(control, contexts)) return undefined;
  return `it holds only in ${listed(control.contexts, 'or')}, and some sessions are not known to have run there. If they did, pass --context ${control.contexts[0]}`;
}

function judgeWith(policy: Policy, live: Machine): Replayer['judge'] {
  const has = (kind: string) => policy.controls.some(({ guard }) => guard.kind === kind);
  const [hasTools, hasContent] = [has('tool'), has('content')];
  const known = remembering<{ verdict: Verdict | Promise<Verdict> }>(MOST_REMEMBERED);
  const isPlainRead = plainReadTest(policy.controls);
  let [gate, asked]: [Gate | undefined, number] = [undefined, 0];

  // One gate serves many calls: opening it costs more than most judgements do.
  const ask = async (event: ToolEvent, recorded: RecordedCall): Promise<Decision> => {
    if (!gate || ++asked % CALLS_PER_SNAPSHOT === 0)
      gate = openGate(event, policy, frozen(live), { context: INTERACTIVE });
    gate.deadline = Date.now() + USUAL_DEADLINE_SECONDS * 1000;
    const { call } = event;
    const judgement = await judgeCall(call, gate, () => GLOB_JUDGES);
    if (!needsText(judgement, gate)) return decisionOf(judgement.objections);
    // The file has changed since, so an edit is judged on the part of it that the call itself shows.
    const changes = call.action.kind === 'change' ? call.action.changes : [];
    const texts = new Map(changes.map(({ file }) => [file, replacedBy(recorded)]));
    const machine = { ...gate.machine, fs: withTexts(gate.machine.fs, texts) };
    return judgeTexts(call, judgement, { ...gate, machine });
  };

  return (event, call) => {
    const { action } = event.call;
    if (!hasTools && action.kind !== 'shell' && action.kind !== 'change') return PASS;
    // The gate would pass it too, but only after a cache entry and a promise had been made for it.
    if (!hasTools && action.kind === 'shell' && isPlainRead(action.command)) return PASS;
    let key = action.kind === 'shell' ? `${action.cwd}\0${action.command}` : '';
    if (action.kind === 'change') key = action.changes.map(({ file }) => file).join('\0');
    if (hasTools || (hasContent && action.kind === 'change')) key += JSON.stringify([call.tool, call.input]);
    return known(key, () => {
      const pending = ask(event, call).then(
        ({ hits, failure }): Verdict => (hits || failure ? { hits, failure } : PASS),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      const entry: { verdict: Verdict | Promise<Verdict> } = { verdict: pending };
      void pending.then((verdict) => (entry.verdict = verdict));
      return entry;
    }).verdict;
  };
}

const replayersOf = weakMemo(({ policy, machine }: Project) =>
  weakMemo((live: Machine) =>
    memoize((names: string): Replayer => {
      const contexts = names.split('\n');
      const reasons = policy.controls.map((control) => ({ control, why: whyLeftOut(control, contexts) }));
      const leftOut = reasons.flatMap(({ control, why }): Replayer['leftOut'] =>
        why ? [[`control ${control.id}`, why]] : [],
      );
      if (policy.orders?.some(({ tiers }) => tiers.some(({ locked }) => locked))) {
        leftOut.push(['locked sections', 'they need the files as they were then']);
      }
      const controls = reasons.flatMap(({ control, why }) => (why ? [] : { ...control, contexts: [] }));
      if (controls.length === 0) return { leftOut };
      return { leftOut, judge: judgeWith({ ...policy, controls, orders: [] }, { ...live, cwd: machine.cwd }) };
    }),
  ),
);

export const replayerFor = (project: Project, live: Machine, contexts: readonly string[]): Replayer =>
  replayersOf(project)(live)(contexts.join('\n'));
