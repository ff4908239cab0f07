import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { commandHooks, type FoundHook, textOfHook, withHook } from './found.ts';
import { type Refusal, refusalsOf, takesEffect } from './refusals.ts';

const HAS_A_BOUND = /stop_?hook_?active|loop_count|attempt|retr(y|ies)|iteration|counter|marker|sentinel|\btouch /i;

/** Every host takes a printed block. Failures other than exit 2 refuse only before a tool call. */
function sendsBack(found: FoundHook, refusal: Refusal): boolean {
  const { status, stdout } = refusal.result;
  if (stdout.includes('"decision":"block"')) return !found.hook.background;
  return (status === 2 || stdout.includes('"decision"')) && takesEffect(found, refusal);
}

const REFUSE = 'npm test >&2 || exit 2';

export const stopHookCanLoop: Check = {
  id: 'stop-hook-can-loop',
  severity: 'warning',
  summary: 'A hook can refuse every stop, because it never looks at whether it has refused one already.',
  explanation:
    'When the agent cannot meet the condition, it is sent back again and again, and spends tokens each time. Claude ' +
    'Code gives up after eight refusals and reports success. A hook that reads `stop_hook_active`, or keeps a count or ' +
    'a marker of its own, is left alone.',
  bad: withOneHook({ event: 'Stop', command: REFUSE }),
  good: withOneHook({ event: 'Stop', command: `jq -e .stop_hook_active >/dev/null || ${REFUSE}` }),
  run: (survey) =>
    commandHooks(survey).flatMap((found) => {
      const { host, hook, scripts } = found;
      if (hook.moment !== 'stop' || scripts.some(({ text }) => !text) || HAS_A_BOUND.test(textOfHook(found))) return [];
      const refusal = refusalsOf(found).find((one) => sendsBack(found, one));
      if (!refusal) return [];
      const { stopLimit } = host.hooks.dialect;
      const end =
        stopLimit === undefined ? 'again and again' : `up to ${stopLimit} times, and then stops it as if all were well`;
      return {
        message: `This ${hook.event} hook never checks whether it has refused already. If the agent cannot satisfy it, ${host.name} sends the agent back ${end}.`,
        remedy: 'Exit 0 when `stop_hook_active` is true in the JSON on standard input.',
        locations: withHook(refusal, hook),
        hosts: [host.id],
      };
    }),
};
