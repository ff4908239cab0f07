import { planTrust, setTrust, trustedFolderOf, trustedRepositories } from '../gate/trust.ts';
import { printableLine, wrap } from '../report/terminal.ts';
import { changesSomething } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { projectRootOf } from '../system/repository.ts';
import { confirm, type EditOptions, type ExitCode, report, type Session, tell } from './session.ts';

export interface TrustOptions extends EditOptions {
  revoke?: boolean;
  list?: boolean;
}

const WARNING =
  "Your user-level and managed hooks will run this repository's linter, with its configuration and plugins, and any " +
  'lint command that its rulehold.yaml names, now or later. That code runs as you.';

function listTrusted(session: Session): ExitCode {
  const repositories = trustedRepositories(session.machine);
  report(session, { repositories }, () =>
    repositories.length > 0 ? repositories.map(printableLine) : ['No repository is trusted.'],
  );
  return 0;
}

export async function trust(session: Session, { revoke, list, dryRun, yes }: TrustOptions): Promise<ExitCode> {
  if (list && revoke) throw new RuleholdError('--list and --revoke do not go together.', { remedy: 'Pass one.' });
  if (list) return listTrusted(session);
  const { machine, style } = session;
  const root = projectRootOf(machine);
  const repository = trustedFolderOf(machine, root);
  const name = printableLine(repository);
  const isNeeded = changesSomething(planTrust(machine, root, !revoke));
  const changed = isNeeded && !dryRun;
  if (isNeeded && !revoke) tell(session, ...wrap(WARNING, style.width));
  if (changed && !revoke) await confirm(session, `Trust ${name}?`, yes);
  if (changed) setTrust(machine, root, !revoke);

  const [already, now] = revoke ? ['is not', 'no longer'] : ['is already', 'now'];
  const outcome = dryRun ? `would ${now} be` : `is ${now}`;
  report(session, { repository, trusted: trustedRepositories(machine).includes(repository), changed }, () => [
    `${name} ${isNeeded ? outcome : already} trusted.`,
  ]);
  return 0;
}
