import { gateStatus } from '../../hosts/hooks/gate-status.ts';
import { hostById } from '../../hosts/registry.ts';
import { momentOf } from '../../model/control.ts';
import type { Moment } from '../../model/hook.ts';
import type { Place } from '../../model/place.ts';
import type { Policy } from '../../model/policy.ts';
import type { Stack } from '../../model/stack.ts';
import type { Survey } from '../../stack/survey.ts';
import { groupBy, memoize } from '../../system/values.ts';
import { listed } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';

/** Something in the policy that does nothing unless the host calls the gate at `moment`. */
interface Need extends Place {
  name: string;
  moment: Moment;
}

const MOST_NAMED = 4;

function needsOf({ controls, orders = [] }: Policy): Need[] {
  const locks = orders
    .flatMap(({ tiers }) => tiers)
    .filter(({ locked, sources }) => locked && sources.some(({ kind }) => kind === 'file'));
  return [
    ...controls.map((control) => ({
      file: control.file,
      line: control.line,
      name: control.id,
      moment: momentOf(control),
    })),
    ...locks.map(({ file, line, name }): Need => ({ file, line, name: `the lock on ${name}`, moment: 'before-tool' })),
  ];
}

function problemsOn({ machine, policy, repoOnly, contexts }: Survey, { host: id, hooks }: Stack): Problem[] {
  const host = hostById(id);
  const statusAt = memoize((moment: Moment) => gateStatus(host, machine, moment, hooks));
  const dead = needsOf(policy).flatMap((need) => {
    const status = statusAt(need.moment);
    return status.live ? [] : [{ need, status }];
  });
  return Array.from(groupBy(dead, ({ status }) => status.why).values(), (group) => {
    const [{ need, status }] = group;
    const names = group.slice(0, MOST_NAMED).map((item) => item.need.name);
    const more = group.length > MOST_NAMED ? [`${group.length - MOST_NAMED} more`] : [];
    const hook = status.hook ? [{ file: status.hook.file, line: status.hook.line, label: 'the hook' }] : [];
    // A clean checkout cannot show an install in someone's own settings.
    const mayBePersonal = !status.hook && (repoOnly || contexts.includes('pipeline'));
    return {
      message: `Nothing enforces ${listed([...names, ...more])} on ${host.name}. ${status.why}`,
      remedy: status.remedy,
      locations: [{ file: need.file, line: need.line }, ...hook],
      hosts: [id],
      severity: mayBePersonal ? 'note' : undefined,
    };
  });
}

const PROJECT = {
  'repo/CLAUDE.md': 'Never push.\n',
  'repo/rulehold.yaml': 'version: 1\ncontrols:\n  - { id: no-push, deny: { command: git push } }\n',
};
const GATE = { type: 'command', command: 'node_modules/.bin/rulehold hook --host claude' };

export const controlNotLive: Check = {
  id: 'control-not-live',
  severity: 'warning',
  summary: 'A control or a lock is declared, but a host in use does not run the gate for it.',
  explanation:
    'The policy then promises a refusal that never comes. The hook may be missing, switched off, untrusted, or set ' +
    'for the wrong tools. This reads settings only; `rulehold drill --live` proves a refusal. In a pipeline and with ' +
    '--repo-only a missing hook is a note, since each person may have their own.',
  bad: { files: PROJECT },
  good: {
    files: { ...PROJECT, 'repo/.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [{ hooks: [GATE] }] } }) },
  },
  run: (survey) => survey.stacks.flatMap((stack) => problemsOn(survey, stack)),
};
