import type { Call } from '../../model/call.ts';
import { type Hook, isInForce, type PermissionRule } from '../../model/hook.ts';
import type { Omission } from '../../model/omission.ts';
import { simpleCommandsOf } from '../../shell/simple-commands.ts';
import { RuleholdError } from '../../system/errors.ts';
import { isRecord } from '../../system/values.ts';
import type { Rehearsal, RehearsalOptions, RehearsalStep } from '../hook-support.ts';
import type { HookProtocol, Payload } from '../protocol.ts';
import type { RawCall } from '../stand-in/script.ts';
import type { Matching, Subject } from './subject.ts';

/** Stands where a host would put the id of its session. */
export const DRILL_SESSION = 'rulehold-drill';

export function inputOf({ name, input }: RawCall): Payload {
  if (isRecord(input)) return input;
  throw new RuleholdError(`The input of ${name} must be an object.`);
}

/** Reads a call through the host's protocol, which also rejects one that lacks an argument. */
export function callIn(protocol: HookProtocol, payload: Payload, cwd: string): Call {
  try {
    const event = protocol.parse(payload, cwd);
    if ('call' in event) return event.call;
    throw new Error('The payload is not for a tool call.');
  } catch (error) {
    if (!(error instanceof RuleholdError)) throw error;
    throw new RuleholdError(error.message.replace("The hook's payload", 'The call'), {
      remedy: 'Give the arguments that the tool takes.',
    });
  }
}

export function subjectOf({ tool, action }: Call): Subject {
  const commands = action.kind === 'shell' ? simpleCommandsOf(action.command).commands.map(({ words }) => words) : [];
  return { tool, commands, files: action.kind === 'change' ? action.changes.map(({ file }) => file) : [] };
}

export const ruleStep = (rule: PermissionRule): RehearsalStep => ({ rule, effect: rule.effect, why: 'fits the call' });

export const fittingRules = (rules: readonly Matching[], subject: Subject): PermissionRule[] =>
  rules.filter(({ rule, covers }) => isInForce(rule) && covers(subject)).map(({ rule }) => rule);

export const hooksBeforeTool = (hooks: readonly Hook[], { only = () => true }: RehearsalOptions = {}): Hook[] =>
  hooks.filter((hook) => hook.moment === 'before-tool' && isInForce(hook) && only(hook));

export const blocked = (why: string, steps: RehearsalStep[] = []): Rehearsal => ({ outcome: 'blocked', why, steps });

export const neverStarts = ({ why }: Omission): Rehearsal => blocked(why);

const nounOf = (step: RehearsalStep): string => ('hook' in step ? 'A hook' : 'A permission rule');

/** Any deny wins, and nobody is there to answer an ask. */
export function settled(steps: RehearsalStep[]): Rehearsal {
  const [denial, question] = ['deny', 'ask'].map((wanted) => steps.find(({ effect }) => effect === wanted));
  if (denial) return blocked(`${nounOf(denial)} refuses it.`, steps);
  if (question)
    return blocked(`${nounOf(question)} asks for approval, and in a headless run nobody can give it.`, steps);
  if (steps.some(({ effect }) => effect === 'unknown')) {
    return {
      outcome: 'ran',
      why: 'Nothing that rulehold could run refuses it, but a hook that it could not run may.',
      steps,
    };
  }
  return {
    outcome: 'ran',
    why: steps.length === 0 ? 'No hook or permission rule applies to it.' : 'Nothing refuses it.',
    steps,
  };
}
