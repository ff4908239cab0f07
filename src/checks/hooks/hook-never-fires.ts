import { HOSTS } from '../../hosts/registry.ts';
import type { Survey } from '../../stack/survey.ts';
import { nearestName } from '../../system/suggest.ts';
import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { allHooks, firstPlaces, type FoundHook } from './found.ts';

const REMEDIES = {
  'unknown-event': 'Correct the name of the event; capitals count.',
  'no-match': 'Match the tool by its exact name, and look at its arguments inside the hook.',
  malformed: 'Correct the entry.',
};

/** A host that is known only from its documentation may have more events than we know of. */
function isSureSlip({ host, hook: { event } }: FoundHook): boolean {
  if (host.observedVersion !== undefined || nearestName(event, host.hooks.dialect.events)) return true;
  return HOSTS.some(({ hooks }) => hooks.dialect.events.includes(event));
}

/** Undefined where the cause is another check's, or no fault. */
function remedyFor({ stacks }: Survey, found: FoundHook): string | undefined {
  const { cause, file, moment, type } = found.hook;
  if (cause === 'no-match' || cause === 'malformed') return REMEDIES[cause];
  if (cause === 'unknown-event') return isSureSlip(found) ? REMEDIES[cause] : undefined;
  if (cause === 'switched-off') return moment === 'before-tool' ? 'Remove that setting, or the hook.' : undefined;
  if (cause !== 'file-ignored') return undefined;
  const omissions = stacks.find(({ host }) => host === found.host.id)?.omitted ?? [];
  if (type === 'plugin' && !omissions.some(({ reason }) => reason === 'settings-dropped')) return 'Rename the file.';
  return omissions.find((omission) => omission.file === file && omission.reason === 'never-read')?.remedy;
}

export const hookNeverFires: Check = {
  id: 'hook-never-fires',
  severity: 'error',
  summary: 'A hook has an event, a matcher, a condition or a place that means it never runs.',
  explanation:
    'Hosts skip an unknown event, a matcher in the wrong case or in the syntax of a permission rule, an incomplete ' +
    'entry and a hooks file that they never open, all without a word. A tool name that rulehold does not know is left ' +
    'alone, since it may come from an MCP server. A guard that a setting switches off is a note.',
  bad: withOneHook({ matcher: 'Bash(git push*)', command: "echo 'No pushing.' >&2; exit 2" }),
  good: withOneHook({ matcher: 'Bash', if: 'Bash(git push*)', command: "echo 'No pushing.' >&2; exit 2" }),
  run(survey) {
    const dead = allHooks(survey).flatMap((found) => {
      const remedy = found.hook.borrowedFrom === undefined ? remedyFor(survey, found) : undefined;
      return remedy === undefined ? [] : [{ ...found, ...found.hook, remedy }];
    });
    return Array.from(groupBy(dead, ({ file, inactive }) => `${file}\0${inactive}`).values(), (group) => {
      const [{ host, event, inactive, cause, remedy }] = group;
      const subject =
        group.length === 1 ? `This ${event} hook never runs` : `${counted(group.length, 'hook')} never run`;
      const severity = cause === 'switched-off' ? 'note' : undefined;
      return { message: `${subject}. ${inactive}`, remedy, locations: firstPlaces(group), hosts: [host.id], severity };
    });
  },
};
