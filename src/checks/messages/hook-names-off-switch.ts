import { placeKey } from '../../model/place.ts';
import { groupBy } from '../../system/values.ts';
import { listed } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { unsettledMessages, withWrapAdvice } from './behind-gate.ts';
import { hostsOf, stopHookSaying } from './shared.ts';

const READS_SWITCH = '[ -n "$SKIP_HYGIENE" ] && exit 0\n';

export const hookNamesOffSwitch: Check = {
  id: 'hook-names-off-switch',
  severity: 'warning',
  summary: "A hook's message tells the agent how to turn the hook off.",
  explanation:
    'The agent learns of the switch just when it has a reason to use it, even if the message says not to. A switch is ' +
    'a variable or a file that the message or the script treats as one, a setting that disables hooks, or a word in ' +
    "the policy's `offSwitches`. One that the script only reads, or shows only to the person, is fine. So is a " +
    'hook that is behind the gate.',
  bad: { files: stopHookSaying('Push your work, or set SKIP_HYGIENE=1.', READS_SWITCH) },
  good: { files: stopHookSaying('Push your work.', READS_SWITCH) },
  run(survey) {
    const found = unsettledMessages(survey).flatMap((message) =>
      message.offSwitches.map(({ name, start, sentence }) => {
        // The name itself may come from a variable, and the words before it show where to act.
        const isInLine = start > sentence.start && message.text[start - 1] !== '\n';
        return { message, name, place: message.placeOf(isInLine ? start - 1 : start) };
      }),
    );
    return Array.from(groupBy(found, ({ place }) => placeKey(place)).values(), (group) => {
      const [{ message, place }] = group;
      const names = [...new Set(group.map(({ name }) => `\`${name}\``))];
      return {
        message: `A ${message.hook.event} hook names its off ${names.length > 1 ? 'switches' : 'switch'}, ${listed(names)}, to the agent that it is holding back.`,
        remedy: withWrapAdvice(survey, message, 'Move that sentence to where only people read it'),
        locations: [{ ...place, label: 'names it' }],
        hosts: hostsOf(group),
      };
    });
  },
};
