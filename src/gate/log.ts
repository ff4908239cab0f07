import fs from 'node:fs';
import path from 'node:path';
import type { Decision, Hit, HookEvent } from '../model/call.ts';
import type { Moment } from '../model/hook.ts';
import { appendJsonLine, readJsonLines } from '../system/json-lines.ts';
import { type Machine, statePath } from '../system/machine.ts';
import { maskSecrets } from '../system/secrets.ts';
import { refuseNewerFormat } from '../system/stored-format.ts';
import { stringAt, valueAt } from '../system/values.ts';
import { shortened } from '../system/words.ts';

/** It holds no command line, argument or text: any of them may be a file's contents. */
export interface LoggedDecision {
  version: 1;
  /** ISO 8601, in UTC. */
  time: string;
  host: string;
  session?: string;
  /** The folder that the host was started in. */
  folder: string;
  moment: Moment;
  tool?: string;
  verdict: Decision['verdict'];
  control?: string;
  hits?: Hit[];
  failure?: string;
}

const VERSION = 1;
const CURRENT = 'decisions.jsonl';
const PART_BYTES = 1024 * 1024;
const KEPT_BYTES = 7 * PART_BYTES;
const MOST_HITS = 20;

const safe = (text: string): string => shortened(maskSecrets(text.slice(0, 2000)), 300);

/** As `toISOString`, which would first load the time zone: a hundredth of a hook call. */
function timeNow(): string {
  const now = new Date();
  const pad = (number: number, digits = 2) => String(number).padStart(digits, '0');
  const day = `${now.getUTCFullYear()}-${pad(now.getUTCMonth() + 1)}-${pad(now.getUTCDate())}`;
  const second = `${pad(now.getUTCHours())}:${pad(now.getUTCMinutes())}:${pad(now.getUTCSeconds())}`;
  return `${day}T${second}.${pad(now.getUTCMilliseconds(), 3)}Z`;
}

/** Oldest first. */
function fullParts(machine: Machine, folder: string): string[] {
  const names = machine.fs.list(folder).map(({ name }) => name);
  return names
    .filter((name) => /^decisions-[\d-]+\.jsonl$/.test(name))
    .sort()
    .map((name) => path.join(folder, name));
}

/** Each part gets a name of its own, so two hooks that both find the log full lose nothing, and need no lock. */
function rotate(machine: Machine, folder: string): void {
  fs.renameSync(path.join(folder, CURRENT), path.join(folder, `decisions-${Date.now()}-${process.pid}.jsonl`));
  let kept = 0;
  for (const [index, part] of fullParts(machine, folder).reverse().entries()) {
    kept += machine.fs.stat(part)?.size ?? 0;
    if (index > 0 && kept > KEPT_BYTES) fs.rmSync(part, { force: true });
  }
}

export interface Occasion {
  host: string;
  moment: Moment;
  /** Absent if the payload could not be read. */
  event?: HookEvent;
}

/** Never throws: a log that cannot be written must not change a decision. */
export function logDecision(machine: Machine, { host, moment, event }: Occasion, decision: Decision): void {
  const { verdict, control, hits, failure } = decision;
  const call = event && 'call' in event ? event.call : undefined;
  const couldChange = moment === 'before-tool' && call?.action.kind !== 'read';
  const folder = statePath(machine, 'log');
  if (folder === undefined || !(couldChange || verdict !== 'pass' || control || hits || failure)) return;
  const record: LoggedDecision = {
    version: VERSION,
    time: timeNow(),
    host: event?.host ?? host,
    session: event && shortened(event.session, 100),
    folder: machine.cwd,
    moment,
    tool: call && shortened(call.tool, 100),
    verdict,
    control,
    hits: hits?.slice(0, MOST_HITS).map((hit) => ({ ...hit, subject: safe(hit.subject) })),
    // Later lines may be what a linter printed, which can quote the file.
    failure: failure && safe(failure.split('\n', 1).join('')),
  };
  try {
    const file = path.join(folder, CURRENT);
    const { kind, size = 0 } = machine.fs.stat(file) ?? {};
    if (kind === 'special') return;
    appendJsonLine(file, record);
    if (size >= PART_BYTES) rotate(machine, folder);
  } catch {
    // A full disk, a read-only home, or another hook that rotated the log first.
  }
}

const isDecision = (value: unknown): value is LoggedDecision =>
  valueAt(value, 'version') === VERSION &&
  ['time', 'host', 'folder', 'moment', 'verdict'].every((key) => stringAt(value, key) !== undefined);

/** The whole log, oldest first. `skipped` counts the lines that were cut short or damaged. */
export function readDecisions(machine: Machine): { decisions: LoggedDecision[]; skipped: number } {
  const folder = statePath(machine, 'log');
  const decisions: LoggedDecision[] = [];
  let skipped = 0;
  for (const file of folder === undefined ? [] : [...fullParts(machine, folder), path.join(folder, CURRENT)]) {
    const { records, cutLines } = readJsonLines(machine.fs, file);
    skipped += cutLines.length;
    for (const { line, value } of records) {
      refuseNewerFormat(value, VERSION, { file, line });
      if (isDecision(value)) decisions.push(value);
      else skipped++;
    }
  }
  return { decisions, skipped };
}
