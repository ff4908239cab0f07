import { type FileEdit, planEdit } from '../../system/edits.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { refuseNewerFormat } from '../../system/stored-format.ts';
import { parseJson } from '../../system/structured.ts';
import { readText } from '../../system/text.ts';
import { isRecord, stringAt, stringsOf, valueAt } from '../../system/values.ts';

const RECORD_VERSION = 1;

/** What `uninstall` cannot tell from a file itself. */
export interface FileRecord {
  /** The installs that need it, each as host, level and project. */
  neededBy: string[];
  /**
   * Kept only where taking the gate out does not give the old text back, as with a `"hooks": {}` that was already there.
   * `bare` is what that gives, and is absent if it deletes the file.
   */
  original?: { text: string; bare?: string };
}

export type InstallRecord = Map<string, FileRecord>;

const recordPath = (machine: Machine): string | undefined => statePath(machine, 'installs.json');

function fileRecordOf(stored: unknown): FileRecord {
  const text = stringAt(stored, 'original', 'text');
  const original = text === undefined ? undefined : { text, bare: stringAt(stored, 'original', 'bare') };
  return { neededBy: stringsOf(valueAt(stored, 'neededBy')), original };
}

/** A damaged record counts as empty: the gate can be removed without it. */
export function readRecord(machine: Machine): InstallRecord {
  const file = recordPath(machine);
  const { value } = parseJson((file && readText(machine.fs, file)) ?? '{}');
  refuseNewerFormat(value, RECORD_VERSION, { file });
  const files = valueAt(value, 'files');
  return new Map(Object.entries(isRecord(files) ? files : {}).map(([name, stored]) => [name, fileRecordOf(stored)]));
}

export function planRecord(machine: Machine, record: InstallRecord): FileEdit | undefined {
  const file = recordPath(machine);
  const files = Object.fromEntries(record);
  const text = record.size === 0 ? undefined : `${JSON.stringify({ version: RECORD_VERSION, files }, undefined, 2)}\n`;
  return file === undefined ? undefined : planEdit(machine.fs, file, () => text);
}
