import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import { withOneHook } from './examples.ts';
import { allHooks, at, firstPlaces, type FoundHook, isMeantToRun, textOfHook } from './found.ts';
import { refusalsOf } from './refusals.ts';

/** A guard that the borrowing host hands other input than it was written for. */
function misfit(found: FoundHook): Problem[] {
  const { host, hook } = found;
  const why = hook.moment === 'before-tool' ? host.hooks.dialect.misfitOf?.(hook, textOfHook(found)) : undefined;
  if (why === undefined || refusalsOf(found).length === 0) return [];
  return [
    {
      message: `${host.name} also runs this ${hook.borrowedFrom} guard, but ${why}.`,
      remedy: 'Make the hook handle both hosts, or use a control in rulehold.yaml, which does.',
      locations: [at(hook)],
      hosts: [host.id],
      severity: 'warning',
    },
  ];
}

const BOTH_HOSTS = { 'repo/.github/copilot-instructions.md': '- Leave .env alone.\n' };
const GUARD = { matcher: 'Edit|Write', command: "if jq -r .tool_input.file_path | grep -q '.env$'; then exit 2; fi" };

export const hookBorrowed: Check = {
  id: 'hook-borrowed',
  severity: 'note',
  summary: 'One host in use runs the hooks that were written for another.',
  explanation:
    "Copilot CLI runs the hooks in a project's .claude settings, and Cursor can be set to. Copilot passes its own " +
    'argument names and ignores `if`, so a guard that depends on either misjudges there: that is a warning. ' +
    "rulehold's own gate tells the hosts apart, and is left alone.",
  bad: withOneHook(GUARD, BOTH_HOSTS),
  good: withOneHook(GUARD),
  run(survey) {
    const borrowed = allHooks(survey).filter(({ hook, isGate }) => hook.borrowedFrom && isMeantToRun(hook) && !isGate);
    return [...groupBy(borrowed, ({ host, hook }) => `${host.id}\0${hook.file}`).values()].flatMap(
      (group): Problem[] => {
        const misfits = group.flatMap(misfit);
        if (misfits.length > 0) return misfits;
        const [{ host, hook }] = group;
        const verb =
          host.observedVersion === undefined ? 'is documented to run, if third-party hooks are on,' : 'also runs';
        return [
          {
            message: `${host.name} ${verb} ${counted(group.length, 'hook')} in this file, written for ${hook.borrowedFrom}.`,
            remedy: `Check that ${group.length === 1 ? 'it suits' : 'they suit'} ${host.name}, whose payloads differ.`,
            locations: firstPlaces([hook]),
            hosts: [host.id],
          },
        ];
      },
    );
  },
};
