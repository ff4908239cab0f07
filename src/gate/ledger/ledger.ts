import { appendJsonLine, readJsonLines } from '../../system/json-lines.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { refuseNewerFormat } from '../../system/stored-format.ts';
import { stringAt, valueAt } from '../../system/values.ts';
import { keptFolder, nameFor } from '../content/kept.ts';

/** A push that an agent was not allowed to make, and left to someone else. Times are ISO 8601, in UTC. */
export interface HandOff {
  id: string;
  time: string;
  action: 'push';
  /** Whose job it is. Absent if the policy names nobody. */
  owner?: string;
  dueBy: string;
  /** The worktree, which may since have gone. */
  folder: string;
  /** The git folder that all worktrees of the repository share. */
  repository: string;
  /** The remote's address, without a password. */
  remote: string;
  /** Absent on a detached head. */
  branch?: string;
  commit: string;
  host: string;
  session: string;
}

/** One look at the remote. */
export interface Look {
  id: string;
  time: string;
  /** The remote branch that held the commit. Absent if none did. */
  foundOn?: string;
}

export interface Ledger {
  handOffs: HandOff[];
  looks: Look[];
  /** How many lines were cut short or damaged. */
  skipped: number;
}

const VERSION = 1;
const NAME = 'ledger.jsonl';

const hasTexts = (value: unknown, type: string, keys: string): boolean =>
  valueAt(value, 'type') === type && keys.split(' ').every((key) => stringAt(value, key) !== undefined);

const isHandOff = (value: unknown): value is HandOff =>
  hasTexts(value, 'hand-off', 'id time dueBy folder repository remote host session') &&
  /^[\da-f]{40,64}$/.test(stringAt(value, 'commit') ?? '');

const isLook = (value: unknown): value is Look => hasTexts(value, 'look', 'id time');

/** Oldest first. */
export function readLedger(machine: Machine): Ledger {
  const file = statePath(machine, NAME);
  const { records, cutLines } = file === undefined ? { records: [], cutLines: [] } : readJsonLines(machine.fs, file);
  const ledger: Ledger = { handOffs: [], looks: [], skipped: cutLines.length };
  const ids = new Set<string>();
  for (const { line, value } of records) {
    refuseNewerFormat(value, VERSION, { file, line });
    if (isLook(value)) ledger.looks.push(value);
    else if (!isHandOff(value)) ledger.skipped++;
    // Two hooks can record one hand-off at the same moment.
    else if (ids.size < ids.add(value.id).size) ledger.handOffs.push(value);
  }
  return ledger;
}

function append(machine: Machine, type: string, record: HandOff | Look): void {
  appendJsonLine(keptFolder(machine, NAME), { version: VERSION, type, ...record }, { durable: true });
}

/** A commit that is already in the ledger keeps its first time. */
export function recordHandOff(machine: Machine, handOff: Omit<HandOff, 'id'>): void {
  const id = nameFor(handOff.remote, handOff.branch, handOff.commit);
  if (!readLedger(machine).handOffs.some((known) => known.id === id)) append(machine, 'hand-off', { id, ...handOff });
}

export const recordLook = (machine: Machine, look: Look): void => append(machine, 'look', look);
