import { surveyedMessages } from '../../messages/survey.ts';
import { placeKey } from '../../model/place.ts';
import { tierOf } from '../../policy/order/tiers.ts';
import { uniqueBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { stopHookSaying } from './shared.ts';

const ORDER = 'version: 1\norder:\n  - { tier: user-message }\n  - { tier: project }\n';

export const hookUnranked: Check = {
  id: 'hook-unranked',
  severity: 'warning',
  summary: 'Hooks speak to the agent, and the declared order gives their messages no place.',
  explanation:
    'An order that stops at the instruction files does not say what to do when a hook disagrees with one of them. ' +
    'A repository that declares no order, or whose hooks say nothing to the agent, is left alone.',
  bad: { files: { 'repo/rulehold.yaml': ORDER, ...stopHookSaying('Push before you stop.') } },
  good: {
    files: { 'repo/rulehold.yaml': `${ORDER}  - { tier: hook-message }\n`, ...stopHookSaying('Push before you stop.') },
  },
  run(survey) {
    const order = survey.policy.orders?.at(-1);
    if (!order || tierOf(survey, 'hook-message')) return [];
    const hooks = uniqueBy(
      surveyedMessages(survey).map(({ hook }) => hook),
      placeKey,
    );
    if (hooks.length === 0) return [];
    return [
      {
        message: `The order has no tier for hook messages, so it cannot settle a conflict with the ${counted(hooks.length, 'hook')} that can speak to the agent.`,
        remedy: 'Add `{ tier: hook-message }` to the order, usually last.',
        locations: [
          { file: order.file, line: order.line, label: 'the order' },
          ...hooks.map(({ file, line, event }) => ({ file, line, label: `a ${event} hook` })),
        ],
      },
    ];
  },
};
