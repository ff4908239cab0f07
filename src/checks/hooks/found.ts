import { isGateHook } from '../../hosts/hooks/gate-status.ts';
import { type HookScript, scriptsOf } from '../../hosts/hooks/scripts.ts';
import type { Host } from '../../hosts/host.ts';
import { hostById } from '../../hosts/registry.ts';
import type { Location } from '../../model/finding.ts';
import type { Hook } from '../../model/hook.ts';
import { type Place, placeKey } from '../../model/place.ts';
import type { Survey } from '../../stack/survey.ts';
import { uniqueBy } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';

/** A hook, with the host that has it and the scripts that it names. */
export interface FoundHook {
  host: Host;
  hook: Hook;
  scripts: HookScript[];
  /** It runs rulehold's own gate. */
  isGate: boolean;
}

/** Every hook of every host in use, borrowed ones included. */
export const allHooks = weakMemo((survey: Survey): FoundHook[] =>
  survey.stacks.flatMap((stack) => {
    const host = hostById(stack.host);
    const { machine } = survey;
    return stack.hooks.map((hook) => ({
      host,
      hook,
      scripts: scriptsOf(host, machine, hook),
      isGate: isGateHook(machine, hook),
    }));
  }),
);

/** A hook that only waits for trust or a review will run as it is written, here or on a teammate's machine. */
export const isMeantToRun = ({ cause }: Hook): boolean =>
  cause === undefined || cause === 'untrusted' || cause === 'unreviewed';

/** The command hooks worth reading, each under the host that it was written for. */
export const commandHooks = (survey: Survey): FoundHook[] =>
  allHooks(survey).filter(
    ({ hook }) => hook.type === 'command' && hook.borrowedFrom === undefined && isMeantToRun(hook),
  );

export const textOfHook = ({ hook, scripts }: FoundHook): string =>
  [hook.action, ...(hook.args ?? []), ...scripts.map(({ text = '' }) => text)].join('\n');

export const at = ({ file, line }: Place, label?: string): Location => ({ file, line, ...(label && { label }) });

/** The place to mend, then the hook if that is elsewhere. */
export const withHook = (place: Place, hook: Hook): [Location, ...Location[]] =>
  placeKey(place) === placeKey(hook) ? [at(hook)] : [at(place), at(hook, 'the hook')];

const MOST_PLACES = 3;

export const firstPlaces = ([first, ...rest]: readonly [Place, ...Place[]]): [Location, ...Location[]] => [
  at(first),
  ...uniqueBy(rest, placeKey)
    .filter((place) => placeKey(place) !== placeKey(first))
    .slice(0, MOST_PLACES - 1)
    .map((place) => at(place)),
];
