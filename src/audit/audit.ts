import type { Host } from '../hosts/host.ts';
import type { TranscriptEvent } from '../hosts/transcript.ts';
import type { Project } from '../stack/project.ts';
import { codeOf, type RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { sum, uniqueBy } from '../system/values.ts';
import { linesOf } from './records.ts';
import type { Audit, Reading, Sighting } from './results.ts';
import { SessionAudit } from './session.ts';
import { siteFinder } from './sites.ts';
import { formatsOf, type TranscriptFile, transcriptFiles } from './sources.ts';
import { openStanding } from './standing.ts';
import { isWithin, openTally, type Period, type Tally } from './tally.ts';

export interface AuditRequest extends Period {
  hosts: readonly Host[];
  /** Transcripts, or folders of them, in place of the hosts' own. Absolute. */
  files: readonly string[];
  /** The sessions of every repository, each by its own policy. */
  all: boolean;
  /** The context that every session ran in. */
  context?: string;
  /** How many cases to keep of each group. */
  cases: number;
  onProgress?: (bytes: number, total: number) => void;
}

interface Work {
  live: Machine;
  request: AuditRequest;
  read: Reading;
  tally: Tally;
  siteOf: ReturnType<typeof siteFinder>;
  advance: (bytes: number) => void;
}

/** A host names the folder within its first lines. */
const MOST_EVENTS_UNPLACED = 50;

async function auditFile({ file, size, host, transcripts }: TranscriptFile, work: Work): Promise<void> {
  const { live, request, read, tally } = work;
  const skipped = { cut: 0, unknown: 0, tooLong: 0 };
  const queue: [TranscriptEvent, Sighting][] = [];
  let [line, isInPeriod] = [0, false];
  let time: string | undefined;
  let session: SessionAudit | undefined;
  const readLine = transcripts.reader(
    (event) => void queue.push([event, { host: host.id, file, line, time }]),
    file,
    live,
  );

  for (const record of linesOf(file, work.advance)) {
    line++;
    if (typeof record === 'string') {
      if (record !== 'blank') skipped[record === 'cut' ? 'cut' : 'tooLong']++;
      continue;
    }
    const { timestamp } = record;
    if (typeof timestamp === 'string' && timestamp.length < 40) time = timestamp;
    if (!readLine(record)) skipped.unknown++;
    if (queue.length === 0) continue;
    if (!session) {
      const [folder] = queue.flatMap(([event]) => (event.kind === 'place' ? event.cwd : []));
      // A file that the user named is read even if it has lost the line that gives its folder.
      if (folder === undefined && request.files.length === 0 && queue.length < MOST_EVENTS_UNPLACED) continue;
      const site =
        folder === undefined && !request.all && request.files.length === 0
          ? 'folderGone'
          : work.siteOf(host, folder ?? live.cwd);
      if (typeof site === 'string') {
        read.leftOut[site]++;
        return;
      }
      session = new SessionAudit(openStanding(site, request.context), transcripts, tally, live);
    }
    isInPeriod ||= time !== undefined && isWithin(request, time);
    for (const [event, at] of queue) {
      const pending = session.take(event, at);
      if (pending) await pending;
    }
    queue.length = 0;
  }
  await session?.end();

  if (!session && queue.length > 0) {
    read.leftOut.folderGone++;
    return;
  }
  if (time !== undefined && session && !isInPeriod) return;
  for (const kind of ['cut', 'unknown', 'tooLong'] as const) read.skippedLines[kind] += skipped[kind];
  const entry = read.hosts.find((one) => one.host === host.id);
  if (!session || !entry) return;
  entry.sessions++;
  read.sessions++;
  read.bytes += size;
}

/** Reads transcripts on this machine, one line at a time. It writes nothing and contacts nobody. */
export async function auditSessions(live: Machine, here: Project, request: AuditRequest): Promise<Audit> {
  const formats = await formatsOf(request.hosts);
  const files = transcriptFiles(live, formats, request.files, request.since);
  const read: Reading = {
    sessions: 0,
    bytes: 0,
    hosts: formats.map(({ host: { id, name }, transcripts: { blindSpots } }) => ({
      host: id,
      name,
      sessions: 0,
      blindSpots,
    })),
    skippedHosts: request.hosts.filter(({ transcripts }) => !transcripts).map(({ id, name }) => ({ host: id, name })),
    skippedLines: { cut: 0, unknown: 0, tooLong: 0 },
    leftOut: { elsewhere: 0, folderGone: 0 },
    problems: [],
  };
  const onBrokenPolicy = ({ file = '', message }: RuleholdError) =>
    void read.problems.push({ file, why: `${message} Its sessions were read without a policy.` });
  const wideScope = request.files.length > 0 ? 'named' : 'all';
  const siteOf = siteFinder(
    live,
    here,
    request.all || request.files.length > 0 ? wideScope : 'repository',
    onBrokenPolicy,
  );
  const tally = openTally(request);
  const total = sum(files.map(({ size }) => size));
  let done = 0;
  const advance = (bytes: number) => request.onProgress?.(Math.min((done += bytes), total), total);

  for (const source of files) {
    const after = done + source.size;
    try {
      await auditFile(source, { live, request, read, tally, siteOf, advance });
    } catch (error) {
      if (!/^E[A-Z]+$/.test(codeOf(error) ?? '')) throw error;
      read.problems.push({ file: source.file, why: `It cannot be read (${codeOf(error)}).` });
    }
    done = after;
  }
  return {
    read: { ...read, problems: uniqueBy(read.problems, ({ file }) => file) },
    conflicts: tally.conflicts.list(),
    messages: tally.messages.list(),
    failedOpen: tally.failedOpen.list(),
    stopLoops: tally.stopLoops.list(),
    replay: {
      calls: tally.calls.replayed,
      unjudged: tally.calls.unjudged,
      controls: tally.replayed.list(),
      notReplayed: Array.from(tally.notReplayed, ([what, why]) => ({ what, why })),
    },
  };
}
