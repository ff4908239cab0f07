import { gateStatus } from '../../hosts/hooks/gate-status.ts';
import type { Host } from '../../hosts/host.ts';
import { HOSTS } from '../../hosts/registry.ts';
import type { PolicyLevel } from '../../model/control.ts';
import { type Hook, isInForce } from '../../model/hook.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { mayRunRepositoryCode } from '../trust.ts';
import { mayHaveWrapped, WRAPPED_MOMENTS, wrapIdOf } from './guard.ts';

/** What the gate keeps of its own time limit for its own work. */
const OWN_TIME_MS = 30_000;

/** The one gate that runs a wrapped hook and how long it can wait, or why none does, as a sentence. */
export type Keeper = { level: PolicyLevel; timeoutMs: number } | { level?: undefined; why: string };

function levelOf({ action }: Hook): PolicyLevel {
  if (action.includes('--level project')) return 'project';
  return /--policy|--level managed/.test(action) ? 'managed' : 'user';
}

/** Why the gate cannot stand in for the host with this hook, as a sentence. */
export function whyUnfit(hook: Hook): string | undefined {
  if (hook.type !== 'command') return 'It is not a command.';
  if (hook.layer === 'managed' || hook.pluginFolder !== undefined) return 'It is managed, or belongs to a plugin.';
  if (hook.background) return 'The agent does not wait for its answer.';
  if (hook.failsClosed && hook.moment === 'prompt') return 'It is set to refuse prompts if it fails.';
  return hook.args || hook.shell ? 'It does not start through a POSIX shell.' : undefined;
}

/** `hooks` are all of the host's. */
export function keeperOf(host: Host, machine: Machine, hooks: readonly Hook[], hook: Hook): Keeper {
  const why = hook.inactive ?? whyUnfit(hook);
  if (why !== undefined) return { why };
  const own = hooks.filter(({ borrowedFrom }) => borrowedFrom === undefined);
  for (const level of ['project', 'user', 'managed'] as const) {
    const status = gateStatus(
      host,
      machine,
      hook.moment,
      own.filter((one) => levelOf(one) === level && one.matcher === undefined),
    );
    if (!status.live) continue;
    if (hook.layer !== 'user' && !mayRunRepositoryCode(machine, projectRootOf(machine), level)) {
      return { why: 'The gate runs no command of a repository that is not trusted. Run `rulehold trust`.' };
    }
    const limit = (status.hook.timeoutMs ?? host.hooks.dialect.usualTimeoutMs) - OWN_TIME_MS;
    const timeoutMs = hook.timeoutMs ?? Math.min(limit, host.hooks.dialect.usualTimeoutMs);
    if (timeoutMs > 0 && timeoutMs <= limit) return { level, timeoutMs };
    return { why: `It may take longer than the ${Math.max(0, limit) / 1000} s that the gate can wait.` };
  }
  return { why: `The gate is not live at ${hook.event}. Run \`rulehold install --host ${host.id}\`.` };
}

/** Some hosts also run another's hooks, and not always with its gate. Each names the project by its own variable. */
function isBorrowed(host: Host, machine: Machine, hook: Hook): boolean {
  const namesOf = ({ hooks }: Host) => Object.keys(hooks.dialect.surroundingsOf(hook, machine).variables);
  const own = namesOf(host);
  return HOSTS.flatMap(namesOf).some(
    (name) => name.endsWith('_PROJECT_DIR') && !own.includes(name) && machine.env[name],
  );
}

/** The wrapped hooks that a gate runs. The gate and each hook's guard both ask this, so that exactly one of them acts. */
export function keptHooks(host: Host, machine: Machine): { hook: Hook; level: PolicyLevel; timeoutMs: number }[] {
  if (!mayHaveWrapped(host.id, machine)) return [];
  const { hooks } = host.hooks.discover(machine);
  return hooks.flatMap((hook) => {
    const isWrapped = wrapIdOf(hook) !== undefined && isInForce(hook) && WRAPPED_MOMENTS.includes(hook.moment);
    if (!isWrapped || hook.borrowedFrom !== undefined || isBorrowed(host, machine, hook)) return [];
    const keeper = keeperOf(host, machine, hooks, hook);
    return keeper.level ? [{ hook, ...keeper }] : [];
  });
}
