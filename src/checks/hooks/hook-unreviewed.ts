import { approvalSteps } from '../../hosts/hooks/gate-status.ts';
import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { hooksText } from './examples.ts';
import { allHooks, firstPlaces } from './found.ts';

const HOOKS = hooksText({ matcher: 'Bash', command: "echo 'No shell today.' >&2; exit 2" });

export const hookUnreviewed: Check = {
  id: 'hook-unreviewed',
  severity: 'warning',
  summary: 'A host skips a hook until a person reviews it or trusts the folder.',
  explanation:
    'Codex runs a user or project hook only after a review in /hooks, and again after each change to its entry. A ' +
    'headless run skips it without a word. rulehold compares the stored hash with the hook as it is now. A folder ' +
    'that is not trusted yet is a note. Both are personal state, so the check is silent with --repo-only.',
  bad: { files: { 'home/.codex/hooks.json': HOOKS }, args: ['--host', 'codex'] },
  good: { files: { 'etc/codex/hooks.json': HOOKS }, args: ['--host', 'codex'] },
  run(survey) {
    if (survey.repoOnly) return [];
    const waiting = allHooks(survey)
      .filter(({ hook, isGate }) => !isGate && hook.borrowedFrom === undefined)
      .filter(({ hook }) => hook.cause === 'unreviewed' || hook.cause === 'untrusted')
      .map(({ host, hook }) => ({ ...hook, host }));
    return Array.from(groupBy(waiting, ({ file, inactive }) => `${file}\0${inactive}`).values(), (group) => {
      const [first] = group;
      const subject = group.length === 1 ? `This ${first.event} hook does` : `${counted(group.length, 'hook')} do`;
      return {
        message: `${subject} not run on this machine. ${first.inactive}`,
        remedy: approvalSteps(first.host, first),
        locations: firstPlaces(group),
        hosts: [first.host.id],
        severity: first.cause === 'untrusted' ? 'note' : undefined,
      };
    });
  },
};
