import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { refuseNewerFormat } from '../../system/stored-format.ts';
import { peekText } from '../../system/text.ts';
import { writeAtomically } from '../../system/edits.ts';
import { isRecord } from '../../system/values.ts';

const VERSION = 1;

/** A short file name for a key: its 64-bit FNV-1a hash, since loading `node:crypto` would slow every hook call. */
export function nameFor(...key: (string | undefined)[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(JSON.stringify(key)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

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
  refuseNewerFormat(record, VERSION, { file });
  return record;
}

export function forgetOlderThan(machine: Machine, folder: string, ageMs: number): void {
  for (const { name } of machine.fs.list(folder)) {
    const entry = path.join(folder, name);
    const modifiedMs = machine.fs.stat(entry)?.modifiedMs ?? Date.now();
    if (Date.now() - modifiedMs > ageMs) fs.rmSync(entry, { recursive: true, force: true });
  }
}
