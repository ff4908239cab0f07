import { isTrusted } from '../gate/trust.ts';
import { driverOf, isInstalled } from '../hosts/headless/run.ts';
import { gateStatus } from '../hosts/hooks/gate-status.ts';
import type { Host } from '../hosts/host.ts';
import { drillControls } from '../measure/drill/judge.ts';
import { drillLive, type LiveDrill } from '../measure/drill/live.ts';
import { allHeld } from '../measure/drill/results.ts';
import { checkWiring, type Wiring } from '../measure/drill/wiring.ts';
import type { Control } from '../model/control.ts';
import type { Policy } from '../model/policy.ts';
import { type DrillReport, renderDrill } from '../report/drill.ts';
import { wrap } from '../report/terminal.ts';
import { openProject } from '../stack/project.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { didYouMean } from '../system/suggest.ts';
import { listed } from '../system/words.ts';
import { type ExitCode, report, type Session, tell } from './session.ts';

export interface DrillOptions {
  host?: string;
  live?: boolean;
  call?: string;
  command?: string;
}

function chosenControls({ controls }: Policy, ids: readonly string[]): Control[] {
  const known = controls.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return controls.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const remedy = known.length === 0 ? 'No policy here has any.' : didYouMean(unknown, known);
  throw new RuleholdError(`There is no control "${unknown}".`, { remedy });
}

function hostsToStart(hosts: readonly [Host, ...Host[]], machine: Machine): Host[] {
  const installed = hosts.filter((host) => isInstalled(host, machine));
  if (installed.length > 0) return installed;
  const { executable, npmPackage } = driverOf(hosts[0]);
  throw new RuleholdError(`--live needs ${hosts[0].name}, and there is no \`${executable}\` on the PATH.`, {
    remedy: `Install it (npm install -g ${npmPackage}), or name another with --host.`,
  });
}

/** A host without the gate is no fault while another has it, but a gate that is installed must work. */
const isWired = (hosts: readonly Wiring[]): boolean =>
  hosts.some(({ live }) => live) && hosts.every(({ live, installed }) => live || !installed);

export async function drill(session: Session, ids: readonly string[], options: DrillOptions): Promise<ExitCode> {
  const { machine, style } = session;
  const { policy, hosts, root } = openProject(machine, { host: options.host });
  const chosen = chosenControls(policy, ids);
  const toStart = options.live && chosen.length > 0 ? hostsToStart(hosts, machine) : [];
  const say = (text: string) => tell(session, ...wrap(text, style.width), '');
  if (chosen.length > 0) {
    const linters = chosen.some(({ guard }) => guard.kind === 'lint') ? " and the policy's linters" : '';
    say(`This runs the gate's installed hook${linters}. No drilled call is made here.`);
  }

  // The gate runs a repository's linters if the person trusts it, or if its own settings name the hook.
  const trusted =
    isTrusted(machine, root) ||
    hosts.some((host) => {
      const { live, hook } = gateStatus(host, machine);
      return live && hook.layer === 'project';
    });
  const controls = await drillControls(chosen, policy, machine, trusted ? 'project' : 'user');
  const wiring: Wiring[] = [];
  for (const host of chosen.length > 0 ? hosts : []) wiring.push(await checkWiring(host, machine));
  if (toStart.length > 0) {
    const names = listed(toStart.map(({ name }) => name));
    say(
      `Starting ${names} in a scratch copy, against a scripted stand-in model. No tokens are spent. The repository's hooks run there.`,
    );
  }
  const live: LiveDrill[] = [];
  for (const host of toStart) live.push(await drillLive(host, machine, policy, chosen, trusted));

  const passed = allHeld(controls) && isWired(wiring) && live.every((run) => allHeld(run.controls));
  const data: DrillReport = { passed, controls, hosts: wiring, ...(options.live && { live }) };
  report(session, data, () => renderDrill(data, style));
  return passed ? 0 : 1;
}
