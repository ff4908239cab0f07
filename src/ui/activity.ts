// The controls, what the gate has done with them in this repository, and what other hooks say.
import { listHandOffs } from '../gate/ledger/hand-offs.ts';
import { readDecisions } from '../gate/log.ts';
import { hookMessageRules } from '../messages/survey.ts';
import type { Guard } from '../model/control.ts';
import type { PageControl, PageDecision, PageHandOff, Speech } from '../page/data.ts';
import type { Survey } from '../stack/survey.ts';
import { isInside } from '../system/paths.ts';
import { listed } from '../system/words.ts';
import { type Catalogue, shownPlace } from './catalogue.ts';

const MOST_DECISIONS = 50;

const asCode = (items: readonly string[]): string => items.map((item) => `\`${item}\``).join(', ');

function describeGuard(guard: Guard): string {
  switch (guard.kind) {
    case 'command':
      return `running ${asCode(guard.commands)}`;
    case 'write':
      return `writing to ${asCode(guard.paths)}`;
    case 'content':
      return `adding ${asCode([guard.regex ?? guard.pattern ?? ''])} to ${asCode(guard.files)}`;
    case 'tool':
      return `calling ${asCode([guard.name])}`;
    case 'lint':
      return `new lint findings in ${asCode(guard.files)}`;
    case 'stop':
      return `stopping before the work is ${listed(guard.require)}`;
  }
}

export const controlsOf = (survey: Survey): PageControl[] =>
  survey.policy.controls.map((control) => {
    const { id, mode, guard, contexts } = control;
    return { ...shownPlace(survey, control), id, mode, contexts, guards: describeGuard(guard) };
  });

/** Calls that no control had anything to say about are left out: they would crowd out the rest. */
export function recentDecisions({ machine, root }: Survey): PageDecision[] {
  return readDecisions(machine)
    .decisions.filter(({ folder }) => isInside(root, folder))
    .filter(({ verdict, hits, failure }) => verdict !== 'pass' || hits?.length || failure)
    .slice(-MOST_DECISIONS)
    .reverse()
    .map(({ time, host, moment, tool, verdict, control, hits: [hit] = [], failure }) => {
      const subject = failure ?? hit?.subject;
      return { time, host, moment, tool, verdict, control: control ?? hit?.control, subject };
    });
}

/** As the ledger stands: the page asks no remote. */
export const openHandOffs = ({ machine, root }: Survey): PageHandOff[] =>
  listHandOffs(machine, { root })
    .handOffs.flatMap(({ status, time, dueBy, commit, branch, owner }) =>
      status === 'done' ? [] : { status, time, dueBy, commit, branch, owner },
    )
    .reverse();

/** Of several sentences on one line, a link opens the first, so those in conflict with a rule come first. */
export const speechOf = (survey: Survey, { ruleIndex }: Catalogue): Speech[] =>
  hookMessageRules(survey)
    .sort((a, b) => b.conflictsWith.length - a.conflictsWith.length)
    .map(({ rule, hook, hosts }) => ({
      rule: ruleIndex(rule),
      hook: shownPlace(survey, hook),
      event: hook.event,
      hosts: hosts.map(({ id }) => id),
    }));
