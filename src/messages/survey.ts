import type { Host } from '../hosts/host.ts';
import type { Hook } from '../model/hook.ts';
import { placeKey } from '../model/place.ts';
import type { Rule } from '../model/rule.ts';
import { holdsIn } from '../policy/contexts.ts';
import { type Party, rulingOn } from '../policy/order/ruling.ts';
import type { Survey } from '../stack/survey.ts';
import { groupBy } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { testsForContext } from './context-tests.ts';
import type { HookMessage } from './hook-messages.ts';
import { type ForbiddenDemand, type MessageFaults, messageJudge, rulesInMessage } from './judge.ts';
import type { Prohibition } from './prohibitions.ts';

export interface SurveyedMessage extends HookMessage, MessageFaults {
  host: Host;
}

/** Every message of every host's hooks, with what is wrong with it in any context that its hook does not test for. */
export const surveyedMessages = weakMemo((survey: Survey): SurveyedMessage[] =>
  survey.hosts.flatMap((host) => {
    const stack = survey.stacks.find((one) => one.host === host.id);
    if (!stack) return [];
    const loaded = () => survey.views.flatMap((view) => (view.host === host ? view.sources : []));
    const judge = messageJudge(survey, host, stack, loaded);
    return judge.speech().flatMap(({ hook, messages, code }) =>
      messages.map((message) => {
        const faults = judge.faultsIn(message.text, { contexts: 'any', hook });
        const forbidden = faults.forbidden.flatMap((demand): ForbiddenDemand[] => {
          const [first, ...more] = demand.by.filter(
            ({ contexts }) => contexts.length === 0 || !contexts.every((name) => testsForContext(code, name, survey)),
          );
          return first ? [{ ...demand, by: [first, ...more] }] : [];
        });
        return { ...message, ...faults, forbidden, host };
      }),
    );
  }),
);

/** The present contexts if the ban holds in them, and otherwise its own. */
export const contextsFor = ({ contexts }: Survey, by: Prohibition): readonly string[] =>
  holdsIn(by, contexts) ? contexts : by.contexts;

/** What the order says of a rule against a hook's message, where the rule holds. Only a rule has a tier. */
export const rulingAgainstHook = (survey: Survey, by: Prohibition) =>
  by.kind === 'rule'
    ? rulingOn<Party>(by.rule, 'hook-message', { ...survey, contexts: contextsFor(survey, by) })
    : undefined;

export interface HookMessageRule {
  rule: Rule;
  hook: Hook;
  hosts: Host[];
  /** The rules that forbid what it demands. */
  conflictsWith: Extract<Prohibition, { kind: 'rule' }>[];
}

/** Each sentence that a hook can say to the agent, as a rule. */
export function hookMessageRules(survey: Survey): HookMessageRule[] {
  const all = surveyedMessages(survey).flatMap((message) => rulesInMessage(message).map((rule) => ({ rule, message })));
  return Array.from(groupBy(all, ({ rule }) => `${placeKey(rule)} ${rule.text}`).values(), (group) => {
    const [{ rule, message }] = group;
    const conflictsWith = message.forbidden
      .filter(({ sentence }) => sentence.text.replace(/ +/g, ' ') === rule.text)
      .flatMap(({ by }) => by.flatMap((one) => (one.kind === 'rule' ? one : [])));
    return {
      rule,
      hook: message.hook,
      hosts: [...new Set(group.map((one) => one.message.host))],
      conflictsWith: [...new Set(conflictsWith)],
    };
  });
}
