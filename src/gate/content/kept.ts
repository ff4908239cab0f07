import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { writeAtomically } from '../../system/edits.ts';
import { isRecord } from '../../system/values.ts';

const VERSION = 1;

export const digestOf = (...parts: (string | undefined)[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);

/** An owner-only folder for what one hook call leaves to a later one. */
export function keptFolder(machine: Machine, name: string): string {
  const folder = statePath(machine, name);
  if (folder !== undefined) return folder;
  throw new RuleholdError('There is no home folder to keep state in.', { remedy: 'Set HOME or XDG_STATE_HOME.' });
}

export function keep(file: string, record: object): void {
  writeAtomically(file, JSON.stringify({ version: VERSION, ...record }), { ownerOnly: true });
}

/** Undefined if nothing usable was kept. */
export function recall(machine: Machine, file: string): Record<string, unknown> | undefined {
  let record: unknown;
  try {
    record = JSON.parse(peekText(machine.fs, file) ?? 'null');
  } catch {
    return undefined;
  }
  if (!isRecord(record) || typeof record['version'] !== 'number') return undefined;
  if (record['version'] <= VERSION) return record;
  throw new RuleholdError('A newer rulehold wrote it.', { file, remedy: 'Upgrade rulehold.' });
}

export function forgetOlderThan(machine: Machine, folder: string, ageMs: number): void {
  for (const { name } of machine.fs.list(folder)) {
    const entry = path.join(folder, name);
    const modifiedMs = machine.fs.stat(entry)?.modifiedMs ?? Date.now();
    if (Date.now() - modifiedMs > ageMs) fs.rmSync(entry, { recursive: true, force: true });
  }
}
