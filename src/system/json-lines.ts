import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError, writeFailure } from './errors.ts';
import type { FileSystem } from './file-system.ts';
import { readText, splitLines, tooManyLines } from './text.ts';

function endsMidLine(descriptor: number): boolean {
  const { size } = fs.fstatSync(descriptor);
  const last = Buffer.alloc(1);
  return size > 0 && fs.readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}

function append(file: string, record: object, durable: boolean): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(file, 'a+', 0o600);
  try {
    fs.writeFileSync(descriptor, `${endsMidLine(descriptor) ? '\n' : ''}${JSON.stringify(record)}\n`);
    if (durable) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Adds one record to an owner-only file. A single appending write keeps parallel writers apart without a lock, and
 * a line that a kill or a full disk cut short is closed first, so that it spoils no later record.
 */
export function appendJsonLine(file: string, record: object, { durable = false } = {}): void {
  try {
    append(file, record, durable);
  } catch (error) {
    throw writeFailure(file, 'A record could not be added, and the earlier ones are kept', error);
  }
}

export interface JsonLines {
  records: { line: number; value: unknown }[];
  /** Lines that are not JSON. */
  cutLines: number[];
}

/** A missing file has no records. */
export function readJsonLines(files: FileSystem, file: string): JsonLines {
  const result: JsonLines = { records: [], cutLines: [] };
  const whole = readText(files, file) ?? '';
  const excess = tooManyLines(whole);
  if (excess) throw new RuleholdError(`It ${excess.why}.`, { file, remedy: 'Move its older lines elsewhere.' });
  for (const [index, text] of splitLines(whole).entries()) {
    try {
      if (text.trim() !== '') result.records.push({ line: index + 1, value: JSON.parse(text) });
    } catch {
      result.cutLines.push(index + 1);
    }
  }
  return result;
}
