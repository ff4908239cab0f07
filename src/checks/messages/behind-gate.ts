import { WRAPPED_MOMENTS, wrapIdOf } from '../../gate/wrap/guard.ts';
import { type Keeper, keeperOf, whyUnfit } from '../../gate/wrap/keepers.ts';
import { type SurveyedMessage, surveyedMessages } from '../../messages/survey.ts';
import type { Survey } from '../../stack/survey.ts';

type Speaker = Pick<SurveyedMessage, 'host' | 'hook'>;

/** Undefined for a hook that is not wrapped. */
function keeperFor({ machine, policy, stacks }: Survey, { host, hook }: Speaker): Keeper | undefined {
  if (wrapIdOf(hook) === undefined) return undefined;
  if (hook.borrowedFrom !== undefined) return { why: `${host.name} borrows it, and runs it without the gate.` };
  if (policy.files.length === 0) return { why: 'The gate does nothing without a policy. Run `rulehold init`.' };
  return keeperOf(host, machine, stacks.find((stack) => stack.host === host.id)?.hooks ?? [], hook);
}

export const isBehindGate = (survey: Survey, speaker: Speaker): boolean =>
  keeperFor(survey, speaker)?.level !== undefined;

/** The messages that reach the agent as they are written, with no gate to take their faults out. */
export const unsettledMessages = (survey: Survey): SurveyedMessage[] =>
  surveyedMessages(survey).filter((message) => !isBehindGate(survey, message));

/** `repair` is a sentence without its full stop. */
export function withWrapAdvice(survey: Survey, message: SurveyedMessage, repair: string): string {
  const keeper = keeperFor(survey, message);
  if (keeper && !keeper.level) return `${repair}. The hook is wrapped, but not behind the gate. ${keeper.why}`;
  const canWrap = WRAPPED_MOMENTS.includes(message.hook.moment) && whyUnfit(message.hook) === undefined;
  return canWrap ? `${repair}, or run \`rulehold wrap\` so that the gate keeps it from the agent.` : `${repair}.`;
}
