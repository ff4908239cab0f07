import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import type { Layer } from '../../model/source.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { type JsonDialect, jsonLineFinder, parseJson } from '../../system/structured.ts';
import { encodingOf } from '../../system/text.ts';
import { isRecord, valueAt } from '../../system/values.ts';

export interface SettingsFault {
  line?: number;
  /** Completes "It …", as in "is not valid TOML". */
  what: string;
  remedy: string;
}

export interface SettingsContent {
  /** Empty if the file cannot be parsed. */
  value: Record<string, unknown>;
  /** The line of the value at `keys`, or of its nearest parent. */
  lineOf: (...keys: (string | number)[]) => number;
  fault?: SettingsFault;
}

export interface SettingsFile extends SettingsContent {
  file: string;
  layer: Layer;
}

export interface Setting {
  value: unknown;
  place: Place;
  layer: Layer;
}

export const faulty = (fault: SettingsFault): SettingsContent => ({ value: {}, lineOf: () => 1, fault });

/** Undefined if there is no such file. */
export function readSettingsFile(
  fs: FileSystem,
  { file, layer }: Pick<SettingsFile, 'file' | 'layer'>,
  parse: (bytes: Buffer) => SettingsContent,
): SettingsFile | undefined {
  const bytes = fs.read(file);
  if (isFailure(bytes)) {
    if (bytes.problem === 'missing' || bytes.problem === 'dead-link') return undefined;
    return { file, layer, ...faulty({ what: bytes.why, remedy: 'Put a readable text file there.' }) };
  }
  if (encodingOf(bytes).startsWith('utf16')) {
    return { file, layer, ...faulty({ line: 1, what: 'is saved as UTF-16', remedy: 'Save it as UTF-8.' }) };
  }
  return { file, layer, ...parse(bytes) };
}

export function jsonSettings(text: string, dialect: JsonDialect): SettingsContent {
  const { value, fault } = parseJson(text, dialect);
  if (fault?.isLimit) return faulty({ what: `has ${fault.what}`, remedy: 'Keep only settings in it.' });
  if (fault) return faulty({ line: fault.line, what: `is not valid JSON (${fault.what})`, remedy: 'Mend that line.' });
  if (!isRecord(value)) return faulty({ line: 1, what: 'holds no JSON object', remedy: 'Start again from {}.' });
  return { value, lineOf: jsonLineFinder(text) };
}

/** Each file's value for `keys`, in the order of `files`. */
export function settingsAt(files: readonly SettingsFile[], ...keys: string[]): Setting[] {
  return files.flatMap(({ file, layer, value: all, lineOf }) => {
    const value = valueAt(all, ...keys);
    return value === undefined ? [] : [{ value, layer, place: { file, line: lineOf(...keys) } }];
  });
}

/** The value in force, given files that are ordered weakest first. */
export const settingAt = (files: readonly SettingsFile[], ...keys: string[]): Setting | undefined =>
  settingsAt(files, ...keys).at(-1);

/** For a host that a faulty settings file keeps from starting: the first such fault. */
export function refusalToStart(hostName: string, files: readonly SettingsFile[]): Omission | undefined {
  const { file, layer, fault } = files.find((candidate) => candidate.fault) ?? {};
  if (!file || !layer || !fault) return undefined;
  const why = `${hostName} refuses to start, and so sends nothing: this file ${fault.what}.`;
  return { file, line: fault.line, layer, reason: 'settings-dropped', why, remedy: fault.remedy };
}
