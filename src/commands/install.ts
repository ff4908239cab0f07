import { applyPlan } from '../gate/install/apply.ts';
import { type InstallPlan, planInstall, planUninstall } from '../gate/install/plan.ts';
import { planTrust } from '../gate/trust.ts';
import { gateStatus, isGateHook } from '../hosts/hooks/gate-status.ts';
import type { Host } from '../hosts/host.ts';
import { hostById, HOSTS } from '../hosts/registry.ts';
import type { PolicyLevel } from '../model/control.ts';
import { type Hook, isInForce } from '../model/hook.ts';
import { managedPolicyPath } from '../policy/files.ts';
import { loadPolicy } from '../policy/load.ts';
import {
  type FileChange,
  type InstallReport,
  renderInstall,
  renderUninstall,
  type UninstallReport,
} from '../report/install.ts';
import { printable, wrap } from '../report/terminal.ts';
import { openProject } from '../stack/project.ts';
import { changesSomething } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { type Machine, resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { uniqueBy } from '../system/values.ts';
import { confirm, type EditOptions, type ExitCode, offerEdits, report, type Session, tell } from './session.ts';

export interface InstallOptions extends EditOptions {
  host?: string[];
  level: PolicyLevel;
  policy?: string;
  source?: string;
}

const namedHosts = ({ host }: InstallOptions): Host[] | undefined => host && [...new Set(host)].map(hostById);

function pinnedPolicy(machine: Machine, { level, policy }: InstallOptions): string | undefined {
  if (level !== 'managed') {
    if (policy === undefined) return undefined;
    throw new RuleholdError('Only a managed hook pins a policy.', { remedy: 'Add --level managed, or drop --policy.' });
  }
  const file = policy === undefined ? managedPolicyPath(machine) : resolvePath(machine, machine.cwd, policy);
  if (machine.fs.stat(file)) return file;
  throw new RuleholdError('There is no managed policy here, and a managed hook refuses every change without one.', {
    file,
    remedy: 'Write it first, or name another with --policy.',
  });
}

/** Shows the plan, asks, and carries it out. With `--yes`, the summary that follows stands in for the diff. */
async function carryOut(
  session: Session,
  plan: InstallPlan,
  options: InstallOptions,
  isRemoval: boolean,
): Promise<FileChange[]> {
  const changes = plan.edits.filter(changesSomething);
  if (options.dryRun || !options.yes) await offerEdits(session, changes, { dryRun: true });
  if (!options.dryRun && !options.yes && changes.length > 0) {
    const reasons = isRemoval
      ? []
      : changes.flatMap(({ file, reason }) => (reason ? `${session.showPath(file)}: ${reason}` : []));
    for (const reason of reasons) tell(session, ...wrap(printable(reason), session.style.width, '', '  '));
    await confirm(session, 'Write these changes?', false);
  }
  if (!options.dryRun) applyPlan(session.machine, plan, isRemoval);
  return changes.map(({ file, before, after, reason }) => {
    const change = before === undefined ? 'created' : 'changed';
    return { file, change: after === undefined ? 'deleted' : change, ...(!isRemoval && reason && { reason }) };
  });
}

export async function install(session: Session, options: InstallOptions): Promise<ExitCode> {
  const { machine } = session;
  const { level, source, dryRun = false } = options;
  const pinned = pinnedPolicy(machine, options);
  // A broken policy stops the install: the gate would refuse every change from its first call.
  const policy = loadPolicy(machine, { pinned });
  const hosts = namedHosts(options) ?? openProject(machine).hosts;
  const plan = await planInstall(machine, { hosts, level, policy: pinned, source });
  if (level === 'project') {
    const reason = 'The repository is trusted, so that the gate may run the linters that its policy names.';
    plan.edits.push({ ...planTrust(machine, projectRootOf(machine), true), reason });
  }
  const files = await carryOut(session, plan, options, false);
  const statuses = (dryRun ? [] : hosts).map((host) => {
    const status = gateStatus(host, machine);
    const { id, name, observedVersion } = host;
    const pending = status.live ? {} : { why: status.why, remedy: status.remedy };
    return { host: id, name, live: status.live, verified: observedVersion !== undefined, ...pending };
  });
  const data: InstallReport = { level, dryRun, files, hosts: statuses, controls: policy.controls.length };
  report(session, data, (style) => renderInstall(data, style));
  return 0;
}

const hooksOf = (machine: Machine, hosts: readonly Host[]): Hook[] =>
  hosts.flatMap((host) => host.hooks.discover(machine).hooks).filter(({ borrowedFrom }) => borrowedFrom === undefined);

export async function uninstall(session: Session, options: InstallOptions): Promise<ExitCode> {
  const { machine } = session;
  const { level, dryRun = false } = options;
  const hosts = namedHosts(options) ?? HOSTS;
  const wereInForce = hooksOf(machine, hosts).filter(isInForce);
  const files = await carryOut(session, await planUninstall(machine, { hosts, level }), options, true);

  const left = dryRun ? [] : hooksOf(machine, hosts);
  const gates = left.filter((hook) => isGateHook(machine, hook));
  // A host that files its reviews by a hook's position loses them when an earlier hook goes.
  const lostReview = ({ cause, file, action }: Hook) =>
    cause === 'unreviewed' && wereInForce.some((hook) => hook.file === file && hook.action === action);
  const data: UninstallReport = {
    level,
    dryRun,
    files,
    stillInstalled: uniqueBy(gates, ({ file }) => file).map(({ file, layer }) => ({ file, layer })),
    needReview: left.filter(lostReview).map(({ file, line }) => ({ file, line })),
  };
  report(session, data, (style) => renderUninstall(data, style));
  return 0;
}
