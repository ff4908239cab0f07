import { gateStatus } from '../hosts/hooks/gate-status.ts';
import { hostById } from '../hosts/registry.ts';
import { type Control, momentOf } from '../model/control.ts';
import type { Moment } from '../model/hook.ts';
import type { Rule } from '../model/rule.ts';
import type { Stack } from '../model/stack.ts';
import { controlsBacking } from '../policy/backs.ts';
import { holdsIn } from '../policy/contexts.ts';
import type { Project } from '../stack/project.ts';
import { memoize } from '../system/values.ts';
import { listed } from '../system/words.ts';

export interface Enforcement {
  /** `broken`: a control backs the rule, but is not live on some host. */
  status: 'enforced' | 'prose-only' | 'broken';
  /** The ids of the controls that back it. */
  controls: string[];
  /** Sentences: why those controls do not hold. */
  why?: string;
}

const PROSE_ONLY: Enforcement = { status: 'prose-only', controls: [] };

const whyIdle = ({ id, mode, contexts }: Control): string =>
  mode === 'log'
    ? `The control ${id} only logs.`
    : `The control ${id} holds only in the context ${listed(contexts, 'or')}.`;

/** Whether a control stands behind a rule on the hosts of `stacks`, or on those of them in `hosts`. */
export function enforcementIn(
  project: Project,
  stacks: readonly Stack[],
): (rule: Rule, hosts?: readonly string[]) => Enforcement {
  const { policy, machine, contexts } = project;
  const faultsAt = memoize((moment: Moment) =>
    stacks.flatMap(({ host, hooks }) => {
      const status = gateStatus(hostById(host), machine, moment, hooks);
      return status.live ? [] : [{ host, fault: `${status.why} ${status.remedy}` }];
    }),
  );
  return (rule, hosts) => {
    const backing = controlsBacking(rule, policy, machine);
    if (backing.length === 0) return PROSE_ONLY;
    const holding = backing.filter((control) => control.mode !== 'log' && holdsIn(control, contexts));
    if (holding.length === 0)
      return { ...PROSE_ONLY, controls: backing.map(({ id }) => id), why: backing.map(whyIdle).join(' ') };
    const controls = holding.map(({ id }) => id);
    const faults = new Set(
      holding
        .flatMap((control) => faultsAt(momentOf(control)))
        .flatMap(({ host, fault }) => (hosts?.includes(host) === false ? [] : [fault])),
    );
    return faults.size === 0
      ? { status: 'enforced', controls }
      : { status: 'broken', controls, why: [...faults].join(' ') };
  };
}
