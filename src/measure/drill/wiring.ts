import { gateStatus, isGateHook } from '../../hosts/hooks/gate-status.ts';
import type { Host } from '../../hosts/host.ts';
import type { Hook } from '../../model/hook.ts';
import type { Machine } from '../../system/machine.ts';
import { withScratch } from '../../workspace/scratch.ts';

export interface Wiring {
  host: string;
  name: string;
  /** False for a host that is known only from its documentation. */
  verified: boolean;
  installed: boolean;
  /** The installed hook was run, refused one call and passed another. */
  live: boolean;
  why?: string;
  remedy?: string;
}

// Refused under any policy, since it would take the gate out.
const ALWAYS_REFUSED = 'rulehold uninstall';
const HARMLESS = 'true';

/** Runs the gate's hook as the host would, from the user's own settings, and no other hook. */
export async function checkWiring(host: Host, machine: Machine): Promise<Wiring> {
  const status = gateStatus(host, machine);
  const known = {
    host: host.id,
    name: host.name,
    verified: host.observedVersion !== undefined,
    installed: status.hook !== undefined,
  };
  if (!status.live) return { ...known, live: false, why: status.why, remedy: status.remedy };

  const rehearse = await host.hooks.rehearser();
  const only = (hook: Hook) => isGateHook(machine, hook);
  return withScratch(machine, async (scratch) => {
    // These two decisions stay out of the user's log.
    const apart = { ...machine, env: { ...machine.env, XDG_STATE_HOME: scratch } };
    const attempt = (command: string) =>
      rehearse(apart, { name: host.hooks.dialect.tools.shell[0], input: { command } }, { only });
    const [refused, passed] = await Promise.all([attempt(ALWAYS_REFUSED), attempt(HARMLESS)]);
    if (refused.outcome === 'blocked' && passed.outcome === 'ran') return { ...known, live: true };
    const [step] = (passed.outcome === 'ran' ? refused : passed).steps;
    const wrong = passed.outcome === 'ran' ? 'let a forbidden call through' : 'refused a harmless call';
    const why = [`The hook ${wrong}: it ${step?.why ?? 'was not run'}.`, step?.said].join(' ').trim();
    return { ...known, live: false, why, remedy: `Run \`rulehold install --host ${host.id}\`.` };
  });
}
