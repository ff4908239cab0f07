import { auditSessions } from '../audit/audit.ts';
import { hasFindings } from '../audit/results.ts';
import { isWithin, type Period } from '../audit/tally.ts';
import { confirmHandOffs, type HandOffs, listHandOffs } from '../gate/ledger/hand-offs.ts';
import type { Host } from '../hosts/host.ts';
import { HOSTS, hostById } from '../hosts/registry.ts';
import { DURATION, durationMs } from '../policy/duration.ts';
import { renderAudit } from '../report/audit/audit.ts';
import { renderReadSoFar } from '../report/audit/reading.ts';
import { printableLine, wrap } from '../report/terminal.ts';
import { openProject } from '../stack/project.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath } from '../system/machine.ts';
import { maskSecrets } from '../system/secrets.ts';
import { counted, listed } from '../system/words.ts';
import { type ExitCode, report, type Session, tell } from './session.ts';

export interface AuditOptions {
  all?: boolean;
  since?: string;
  until?: string;
  host?: string;
  context?: string;
  cases?: number;
  offline?: boolean;
}

const DAY = /^\d{4}-\d\d-\d\d$/;
const PROGRESS_EVERY_MS = 200;

/** A bare date is a whole day in UTC, as the report shows times. */
function timeOf(flag: 'since' | 'until', written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  if (DURATION.test(written)) return Date.now() - durationMs(written);
  const time = DAY.test(written.slice(0, 10)) ? Date.parse(written) : NaN;
  if (!Number.isNaN(time)) return time + (flag === 'until' && DAY.test(written) ? durationMs('1d') : 0);
  throw new RuleholdError(`--${flag} ${written} is not a time.`, {
    remedy: 'Give a date such as 2026-03-01 or 2026-03-01T09:00Z, or an age such as 12h, 7d or 2w.',
  });
}

function periodOf(options: AuditOptions): Period {
  const [since, until] = [timeOf('since', options.since), timeOf('until', options.until)];
  if ((since ?? -Infinity) < (until ?? Infinity)) return { since, until };
  throw new RuleholdError('The period ends before it starts.', { remedy: 'Swap --since and --until.' });
}

function hostsToRead(id: string | undefined): readonly Host[] {
  if (id === undefined) return HOSTS;
  const host = hostById(id);
  if (host.transcripts) return [host];
  const readable = HOSTS.filter(({ transcripts }) => transcripts).map((one) => one.id);
  throw new RuleholdError(`rulehold cannot read ${host.name}'s transcripts.`, {
    remedy: `Use ${listed(readable, 'or')}.`,
  });
}

/** One line that rewrites itself, only on a terminal and only once the wait shows. */
function progressLine({ streams }: Session) {
  let [shownAt, isShown] = [Date.now(), false];
  return {
    show: (bytes: number, total: number): void => {
      if (!streams.isErrTerminal || Date.now() - shownAt < PROGRESS_EVERY_MS) return;
      [shownAt, isShown] = [Date.now(), true];
      streams.err(`\r${renderReadSoFar(bytes, total)}`);
    },
    clear: () => isShown && streams.err('\r\u001B[K'),
  };
}

function handOffsOf(
  session: Session,
  root: string | undefined,
  period: Period,
  { offline, host }: AuditOptions,
): HandOffs {
  let ledger = listHandOffs(session.machine, { root });
  const open = ledger.handOffs.filter(({ status }) => status !== 'done');
  if (open.length > 0 && !offline) {
    const remotes = listed([...new Set(open.map(({ remote }) => maskSecrets(remote)))]);
    const notice = `Asking ${remotes} about ${counted(open.length, 'push', 'pushes')} left to someone else. --offline asks nobody.`;
    tell(session, ...wrap(printableLine(notice), session.style.width), '');
    ledger = confirmHandOffs(session.machine, { root });
  }
  const handOffs = ledger.handOffs.filter(
    (one) => isWithin(period, one.time) && (host === undefined || one.host === host),
  );
  return { ...ledger, handOffs };
}

export async function audit(session: Session, files: readonly string[], options: AuditOptions): Promise<ExitCode> {
  const { machine } = session;
  const { all = false, context, cases = session.format === 'json' ? 100 : 3 } = options;
  const period = periodOf(options);
  const hosts = hostsToRead(options.host);
  const here = openProject(machine, { context, host: hosts[0]?.id });
  const progress = progressLine(session);
  const found = await auditSessions(machine, here, {
    ...period,
    hosts,
    files: files.map((file) => resolvePath(machine, machine.cwd, file)),
    all,
    context,
    cases,
    onProgress: progress.show,
  }).finally(progress.clear);

  const ledger =
    files.length > 0 ? { handOffs: [], skipped: 0 } : handOffsOf(session, all ? undefined : here.root, period, options);
  const data = { ...found, handOffs: ledger.handOffs, skippedLedgerLines: ledger.skipped };
  report(session, data, (style) => renderAudit(found, ledger, cases, style));
  return hasFindings(found) || ledger.handOffs.some(({ status }) => status === 'overdue') ? 1 : 0;
}
