import type { HookReply } from '../hosts/protocol.ts';
import { type GlobJudges, judgeCall, needsText } from './call.ts';
import { failClosed } from './failure.ts';
import { openGate } from './gate.ts';
import { decisionOf, withoutOffSwitches } from './objections.ts';
import { cachedPolicy } from './policy-cache.ts';
import { conclude, type HookRequest, openRequest } from './request.ts';
import { newlyTouched } from './stop/touched.ts';

export interface QuickAnswer {
  reply: HookReply;
  /** A shell line was followed, so the code that matters most has been compiled. */
  isTypical?: boolean;
}

/**
 * Answers as `answerHook` would, where that takes no parser or linter: a tool call in a session that has been seen
 * before, under a policy that has not changed. Otherwise it gives undefined, or throws.
 */
export async function answerQuickly(request: HookRequest, judges: GlobJudges): Promise<QuickAnswer | undefined> {
  const opened = openRequest(request);
  const { event, machine, moment, protocol } = opened;
  const texts = opened.readTexts();
  if (texts.length === 0) return { reply: protocol.reply(moment, { verdict: 'pass' }) };
  if (!event || !('call' in event) || request.build === undefined) return undefined;
  const policy = cachedPolicy({ build: request.build, machine, session: event.session, texts });
  if (!policy) return undefined;

  const gate = openGate(event, policy, machine, { deadline: request.deadline });
  if (event.moment === 'after-tool') {
    const isAwaited =
      event.call.action.kind === 'change' &&
      gate.controls.some(({ guard }) => guard.kind === 'lint' && guard.when === 'after');
    return isAwaited ? undefined : { reply: conclude(opened, { verdict: 'pass' }) };
  }
  const judgement = await judgeCall(event.call, gate, judges);
  if (needsText(judgement, gate) || newlyTouched(gate, event.call, judgement).length > 0) return undefined;
  const decision = withoutOffSwitches(decisionOf(judgement.objections), policy.offSwitches);
  return { reply: conclude(opened, decision), isTypical: event.call.action.kind === 'shell' };
}

/** The reply when nothing could answer. */
export async function answerFailure(request: HookRequest, error: unknown): Promise<HookReply> {
  const opened = openRequest(request);
  return conclude(opened, await failClosed(error, opened.moment, opened.event, opened.machine));
}
