import { driverOf, isInstalled } from '../hosts/headless/run.ts';
import type { Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import { unstoppableHooks, type Verification, verifyHost } from '../measure/verify/verify.ts';
import { clip, printableLine, showPlace, wrap } from '../report/terminal.ts';
import { renderVerifications } from '../report/verification.ts';
import type { Project } from '../stack/project.ts';
import { describeError, RuleholdError } from '../system/errors.ts';
import { listed } from '../system/words.ts';
import { filesToRead, openProjectToView } from './open-project.ts';
import { confirm, type ExitCode, report, type Session, tell } from './session.ts';

export interface VerifyOptions {
  host?: string;
  for?: string[];
  yes?: boolean;
}

const namesOf = (hosts: readonly Host[]): string => listed(hosts.map(({ name }) => name));

/** The hosts in use that are installed; failing that, any that is installed. */
function hostsToRun(session: Session, { hosts, machine }: Project, options: VerifyOptions): Host[] {
  if (options.host !== undefined) return hosts;
  const installed = HOSTS.filter((host) => isInstalled(host, machine));
  if (installed.length === 0) {
    const executables = HOSTS.filter(({ driver }) => driver).map((host) => driverOf(host).executable);
    throw new RuleholdError('No agent that rulehold can run is installed.', {
      remedy: `Put ${listed(executables, 'or')} on the PATH.`,
    });
  }
  const skipped = hosts.filter((host) => !installed.includes(host));
  if (skipped.length > 0) tell(session, `Skipping ${namesOf(skipped)}, which cannot be run here.`);
  return skipped.length < hosts.length ? hosts.filter((host) => installed.includes(host)) : installed;
}

async function askAboutHooks(session: Session, project: Project, host: Host, yes: boolean | undefined): Promise<void> {
  const { style } = session;
  const hooks = unstoppableHooks(project, host);
  if (hooks.length === 0) return;
  const lines = hooks.map((hook) =>
    clip(printableLine(`${showPlace(style, hook)} ${hook.event}: ${hook.action}`), style.width - 2),
  );
  tell(
    session,
    `${host.name} has managed hooks, which may run whatever rulehold asks:`,
    ...lines.map((line) => `  ${line}`),
  );
  await confirm(session, `Start ${host.name} anyway?`, yes);
}

export async function verify(session: Session, options: VerifyOptions): Promise<ExitCode> {
  const project = openProjectToView(session, options);
  const reading = filesToRead(session, options.for);
  const hosts = hostsToRun(session, project, options);
  const verified: Verification[] = [];
  const failed: { host: string; error: string }[] = [];
  if (hosts.every((host) => isInstalled(host, project.machine))) {
    const notice = `Starting ${namesOf(hosts)} on a scratch copy of your files. This spends no tokens.`;
    tell(session, ...wrap(notice, session.style.width));
  }
  for (const host of hosts) {
    try {
      await askAboutHooks(session, project, host, options.yes);
      verified.push(await verifyHost(project, host, reading));
    } catch (error) {
      // One host that cannot start must not cost the answers of the others.
      if (hosts.length === 1 || !(error instanceof RuleholdError)) throw error;
      failed.push({ host: host.id, error: describeError(error, session.showPath) });
    }
  }
  report(session, { model: 'stand-in', hosts: verified, failed }, (style) => renderVerifications(verified, style));
  if (failed.length > 0) throw new RuleholdError(failed.map(({ error }) => error).join('\n'));
  return verified.some(({ differences }) => differences.length > 0) ? 1 : 0;
}
