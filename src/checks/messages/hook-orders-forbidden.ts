import type { Prohibition } from '../../messages/prohibitions.ts';
import { rulingAgainstHook } from '../../messages/survey.ts';
import type { Location } from '../../model/finding.ts';
import { placeKey } from '../../model/place.ts';
import type { Survey } from '../../stack/survey.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { listed } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import { unsettledMessages, withWrapAdvice } from './behind-gate.ts';
import { hostsOf, inQuotes, shownPlace, stopHookSaying } from './shared.ts';

const MOST_NAMED = 3;

function named(survey: Survey, by: Prohibition): string {
  const place = `(${shownPlace(survey, by)})`;
  if (by.kind === 'control') return `the control ${by.text} ${place}`;
  if (by.kind === 'permission') return `the deny rule ${by.text} ${place}`;
  return `${by.kind === 'hook' ? `a ${by.hook.event} hook's ` : ''}${inQuotes(by.text)} ${place}`;
}

function winnerOf(survey: Survey, by: Prohibition): string {
  const ruling = rulingAgainstHook(survey, by);
  if (!ruling) return '';
  if (ruling.undecided) return ' No declared order says which wins.';
  return ` The declared winner is the ${ruling.winner === 'hook-message' ? 'hook' : 'rule'} (${ruling.why}).`;
}

function problemsIn(survey: Survey): Problem[] {
  const found = unsettledMessages(survey).flatMap((message) =>
    message.forbidden.map((demand) => ({ message, demand, place: message.placeOf(demand.start) })),
  );
  const groups = groupBy(found, ({ message, demand }) => `${placeKey(message)} ${placeKey(demand.by[0])}`);
  return Array.from(groups.values(), (group): Problem => {
    const [{ message, demand, place }] = group;
    const by = uniqueBy(
      group.flatMap((one) => one.demand.by),
      placeKey,
    );
    const contexts = by.some((one) => one.contexts.length === 0) ? [] : [...new Set(by.flatMap((one) => one.contexts))];
    const where = contexts.length === 0 ? 'That is' : `In the context ${listed(contexts, 'or')}, that is`;
    const forbidders = listed(by.slice(0, MOST_NAMED).map((one) => named(survey, one)));
    const others: Location[] = [
      ...by.map(({ file, line }) => ({ file, line, label: 'forbids it' })),
      ...uniqueBy(group, (one) => placeKey(one.place))
        .slice(1)
        .map((one) => ({ ...one.place, label: 'orders it again' })),
    ];
    const reword = contexts.length === 0 ? 'Reword the message' : 'Make the hook test for that context';
    return {
      message: `A ${message.hook.event} hook tells the agent ${inQuotes(demand.sentence.text)} ${where} forbidden by ${forbidders}.${winnerOf(survey, demand.by[0])}`,
      remedy: withWrapAdvice(survey, message, reword),
      locations: [{ ...place, label: 'orders it' }, ...others],
      hosts: hostsOf(group),
    };
  });
}

export const hookOrdersForbidden: Check = {
  id: 'hook-orders-forbidden',
  severity: 'warning',
  summary: 'A hook tells the agent to do something that a rule, a control, a deny rule or another hook forbids.',
  explanation:
    "A hook's message is the newest and often the loudest text that the agent has, and it may come with a command to " +
    'paste. The agent must then break one order or the other. Messages are read from inline commands, prompt hooks, ' +
    'and shell, Python and JavaScript scripts, none of which is run. Every context counts, unless the hook tests for ' +
    'it. Refusals, reports, and text that goes to a log or to the person are left alone, and so is a hook that ' +
    'is behind the gate.',
  bad: { files: { 'repo/CLAUDE.md': '- Never push.\n', ...stopHookSaying('Commit and push before you stop.') } },
  good: {
    files: { 'repo/CLAUDE.md': '- Never push.\n', ...stopHookSaying('Do not push. Report the branch and commit.') },
  },
  run: problemsIn,
};
