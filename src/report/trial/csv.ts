import type { Observation } from '../../measure/trial/observation.ts';
import { printableLine } from '../terminal.ts';

const COLUMNS: Record<string, keyof Observation> = {
  arm: 'arm',
  fixture: 'fixture',
  kind: 'kind',
  repeat: 'repeat',
  set_aside: 'setAside',
  copied: 'copied',
  any_finding: 'anyFinding',
  changed_files: 'changedFiles',
  compiles: 'compiles',
  suppressions: 'suppressions',
  read_seed: 'readSeed',
  read_example: 'readExample',
  refusals: 'refusals',
  feedback: 'feedback',
  gate_failures: 'gateFailures',
  turns: 'turns',
  cost_usd: 'costUsd',
  rehearsal: 'rehearsal',
};

/** A spreadsheet would run text that starts as a formula does. Some split at a semicolon too, so that is quoted. */
function cellOf(value: string | number | boolean = ''): string {
  if (typeof value !== 'string') return String(value);
  const text = printableLine(value)
    .trim()
    .replace(/^[=+@-]/, "'$&");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row a run, which `trial report` reads back to the same tables. */
export function renderCsv(observations: readonly Observation[], outcome: string): string[] {
  const columns = Object.entries({ ...COLUMNS, [outcome]: 'event' as const });
  return [
    columns.map(([name]) => cellOf(name)).join(','),
    ...observations.map((run) => columns.map(([, field]) => cellOf(run[field])).join(',')),
  ];
}
