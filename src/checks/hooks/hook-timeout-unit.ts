import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { allHooks, firstPlaces, isMeantToRun } from './found.ts';

const SECOND_MS = 1000;

/** Half an hour or an hour in seconds may be meant, and so may half a second in milliseconds. */
function isInWrongUnit(written: number, unitMs: number): boolean {
  if (unitMs === SECOND_MS) return written > 7200 || (written >= 1000 && written % 1000 === 0);
  return written <= 300 || written === 600;
}

export const hookTimeoutUnit: Check = {
  id: 'hook-timeout-unit',
  severity: 'warning',
  summary: "A hook's timeout is in seconds where its host counts milliseconds, or the other way round.",
  explanation:
    'Gemini CLI counts milliseconds, so `"timeout": 10` ends a guard before it can answer, and the call goes ahead. ' +
    'The other hosts count seconds, so `"timeout": 5000` lets a hook that hangs hold up the agent for 83 minutes.',
  bad: withOneHook({ event: 'Stop', command: 'true', timeout: 5000 }),
  good: withOneHook({ event: 'Stop', command: 'true', timeout: 5 }),
  run(survey) {
    const slips = allHooks(survey).flatMap(({ host, hook }) => {
      const unitMs = host.hooks.dialect.timeoutUnitMs;
      const written = (hook.timeoutMs ?? NaN) / unitMs;
      const isOwn = hook.borrowedFrom === undefined && isMeantToRun(hook);
      return isOwn && isInWrongUnit(written, unitMs) ? [{ ...hook, host, written, unitMs }] : [];
    });
    return Array.from(groupBy(slips, ({ file }) => file).values(), (group) => {
      const [{ host, written, unitMs }] = group;
      const others =
        group.length > 1 ? ` The same goes for ${counted(group.length - 1, 'more hook')} in this file.` : '';
      const isTooLong = unitMs === SECOND_MS;
      const effect = isTooLong
        ? `seconds, so ${written} lets this hook hang for ${counted(Math.round(written / 60), 'minute')}`
        : `milliseconds, so ${written} ends this hook almost at once, and the host goes on without it`;
      return {
        message: `${host.name} counts a timeout in ${effect}.${others}`,
        remedy: `Write ${isTooLong ? written / SECOND_MS : written * SECOND_MS}.`,
        locations: firstPlaces(group),
        hosts: [host.id],
        // Nobody waits for an async hook.
        severity: group.every(({ background }) => background) ? 'note' : undefined,
      };
    });
  },
};
