import { playScript } from '../../hosts/stand-in/play.ts';
import type { Agent } from '../../model/run.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { withJanitor } from '../../workspace/janitor.ts';
import { drivenHostOf } from './agent.ts';
import type { Arm } from './experiment.ts';
import { withPreparedRun } from './place.ts';

/** What the host sends at the start of a run of `arm`. It spends nothing. Undefined for a command template. */
export async function sentIn(real: Machine, agent: Agent, arm: Arm<unknown>): Promise<string | undefined> {
  const host = drivenHostOf(agent);
  if (!host) return undefined;
  const played = await withJanitor(real, ({ machine, watching }) =>
    withPreparedRun({ machine, agent, rehearsal: true }, arm, (prepared) =>
      watching((onStart) => playScript(host, prepared.machine, [], { ...prepared.request, inert: true, onStart })),
    ),
  );
  if (played.requests.length > 0) return played.start;
  throw new RuleholdError(`${host.name} did not get as far as its model. ${played.error ?? ''}`.trim(), {
    remedy: `Try \`rulehold verify --host ${host.id}\`.`,
  });
}
