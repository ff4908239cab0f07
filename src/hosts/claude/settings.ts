import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import { isFailure } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { gitRootOf, mainCheckoutOf } from '../../system/repository.ts';
import { jsonLineFinder, parseJson } from '../../system/structured.ts';
import { decodeText, encodingOf } from '../../system/text.ts';
import { isRecord, uniqueBy, valueAt } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { managedFolderOf, userFolderOf } from './folders.ts';
import { describeInvalid, type Invalid, invalidSettingIn } from './settings-schema.ts';

interface Slot {
  file: string;
  layer: 'managed' | 'user' | 'project' | 'local';
}

export interface SettingsFile extends Slot {
  /** For an ignored file, what its author meant, as far as that can be read. */
  value: Record<string, unknown>;
  /** The line of the value at `keys`, or of its nearest parent. */
  lineOf: (...keys: (string | number)[]) => number;
}

/** A settings file that exists and has no effect. */
export interface IgnoredSettings extends SettingsFile {
  omission: Omission;
}

export interface Settings {
  /** In force, weakest first: user, project, local, managed, then the managed drop-ins by name. */
  files: SettingsFile[];
  /** Read, found faulty and dropped whole. */
  dropped: IgnoredSettings[];
  /** Invalid values in managed files, which the host leaves out one by one. They are gone from `files`. */
  skipped: Omission[];
  /** Set if one of `dropped` is managed: the host then refuses to start. */
  stopsHost?: Omission;
}

interface Fault {
  /** Set if the JSON is sound and a value is not. */
  invalid?: Invalid;
  line?: number;
  what: string;
  remedy: string;
}

type Content = Pick<SettingsFile, 'value' | 'lineOf'> & { fault?: Fault };

const faultOf = (invalid: Invalid, { lineOf }: Content): Fault => ({
  invalid,
  line: lineOf(...invalid.keys),
  what: describeInvalid(invalid),
  remedy: 'Correct that value.',
});

const contentOf = weakMemo((bytes: Buffer): Content => {
  const text = decodeText(bytes);
  const lineOf = jsonLineFinder(text);
  if (text.trim() === '') return { value: {}, lineOf };
  const strict = parseJson(text);
  const meant = strict.value ?? parseJson(text, { comments: true, trailingCommas: true }).value;
  const content = { value: isRecord(meant) ? meant : {}, lineOf };
  if (encodingOf(bytes) === 'utf16be') {
    return { ...content, fault: { line: 1, what: 'it is saved as UTF-16 BE', remedy: 'Save it as UTF-8.' } };
  }
  if (strict.fault) {
    const { line, what } = strict.fault;
    const remedy = 'Make it strict JSON, without comments or trailing commas.';
    return { ...content, fault: { line, what: `it is not valid JSON (${what})`, remedy } };
  }
  const invalid = invalidSettingIn(strict.value);
  return invalid ? { ...content, fault: faultOf(invalid, content) } : content;
});

function read({ fs }: Machine, file: string): Content | undefined {
  if (!fs.stat(path.dirname(file))) return undefined;
  const bytes = fs.read(file);
  if (!isFailure(bytes)) return contentOf(bytes);
  if (bytes.problem === 'missing' || bytes.problem === 'dead-link') return undefined;
  return { value: {}, lineOf: () => 1, fault: { what: `it ${bytes.why}`, remedy: 'Put a readable JSON file there.' } };
}

function managedSlots(machine: Machine): Slot[] {
  const folder = managedFolderOf(machine);
  const dropIns = machine.fs
    .list(path.join(folder, 'managed-settings.d'))
    .filter(({ name, kind }) => kind !== 'folder' && name.endsWith('.json') && !name.startsWith('.'))
    .map(({ name }) => path.join('managed-settings.d', name))
    .toSorted();
  return ['managed-settings.json', ...dropIns].map((name) => ({ file: path.join(folder, name), layer: 'managed' }));
}

const sharedIn = (folder: string): Slot => ({ file: path.join(folder, '.claude', 'settings.json'), layer: 'project' });
const localIn = (folder: string): Slot => ({
  file: path.join(folder, '.claude', 'settings.local.json'),
  layer: 'local',
});

function slotsOf(machine: Machine): Slot[] {
  const { fs, cwd } = machine;
  const userFolder = userFolderOf(machine);
  const user: Slot[] = userFolder ? [{ file: path.join(userFolder, 'settings.json'), layer: 'user' }] : [];
  const gitRoot = gitRootOf(fs, cwd);
  const root = gitRoot === undefined ? cwd : mainCheckoutOf(fs, gitRoot);
  return uniqueBy([...user, sharedIn(cwd), localIn(cwd), localIn(root), ...managedSlots(machine)], ({ file }) => file);
}

function dropOmission({ file, layer }: Slot, { line, what, remedy }: Fault): Omission {
  const effect = layer === 'managed' ? 'refuses to start' : 'drops the whole file, with its hooks and permission rules';
  return { file, line, layer, reason: 'settings-dropped', why: `Claude Code ${effect}: ${what}.`, remedy };
}

function without(value: Record<string, unknown>, [key, ...deeper]: Invalid['keys']): Record<string, unknown> {
  const { [String(key)]: inner, ...rest } = value;
  const goesDeeper = key === 'permissions' && isRecord(inner) && deeper.length > 0;
  return goesDeeper ? { ...rest, [key]: without(inner, deeper) } : rest;
}

/** A managed file survives an invalid value, unless that is a hook which could refuse a call. */
function salvaged(slot: Slot, content: Content, skipped: Omission[]): Content {
  const { invalid, line, what, remedy } = content.fault ?? {};
  if (slot.layer !== 'managed' || !invalid?.keys[0] || invalid.keys[0] === 'hooks') return content;
  // Whatever was meant, the host takes the stricter reading of this switch.
  const isLock = invalid.keys[0] === 'allowManagedHooksOnly';
  if (!isLock)
    skipped.push({ ...slot, line, reason: 'excluded', why: `Claude Code ignores this one setting: ${what}.`, remedy });
  const value = isLock ? { ...content.value, allowManagedHooksOnly: true } : without(content.value, invalid.keys);
  const next = invalidSettingIn(value);
  return salvaged(slot, { value, lineOf: content.lineOf, fault: next && faultOf(next, content) }, skipped);
}

/** The settings files that the host reads when it starts in `machine.cwd`. */
export function settingsOf(machine: Machine): Settings {
  const settings: Settings = { files: [], dropped: [], skipped: [] };
  for (const slot of slotsOf(machine)) {
    const content = read(machine, slot.file);
    if (!content) continue;
    const { fault, ...parsed } = salvaged(slot, content, settings.skipped);
    if (fault) settings.dropped.push({ ...slot, ...parsed, omission: dropOmission(slot, fault) });
    else settings.files.push({ ...slot, ...parsed });
  }
  const stopsHost = settings.dropped.find(({ layer }) => layer === 'managed')?.omission;
  return stopsHost ? { ...settings, stopsHost } : settings;
}

type Unread = Slot & Pick<Omission, 'reason' | 'why' | 'remedy'>;

function unreadSlotsOf(machine: Machine): Unread[] {
  const { fs, cwd } = machine;
  const above = foldersUpFrom(cwd, gitRootOf(fs, cwd) ?? cwd).slice(1);
  const slots = above
    .flatMap((folder) => [sharedIn(folder), localIn(folder)])
    .map((slot): Unread => ({
      ...slot,
      reason: 'outside-start',
      why: 'Claude Code reads these settings, with their hooks and permission rules, only when it starts in the folder that holds .claude.',
      remedy: 'Start Claude Code in that folder, or repeat the settings in this one.',
    }));
  const userFolder = userFolderOf(machine);
  if (userFolder === undefined) return slots;
  const userLocal: Unread = {
    file: path.join(userFolder, 'settings.local.json'),
    layer: 'user',
    reason: 'never-read',
    why: 'Claude Code has no local settings at the user level.',
    remedy: 'Move its content to settings.json beside it.',
  };
  return [...slots, userLocal];
}

function isRepeatedIn(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part))
    return part.every((item) => Array.isArray(whole) && whole.some((other) => isDeepStrictEqual(item, other)));
  if (!isRecord(part)) return whole === part;
  return Object.entries(part).every(([key, value]) => key === '$schema' || isRepeatedIn(valueAt(whole, key), value));
}

/**
 * Settings files that someone would expect to hold in `machine.cwd`, and that the host does not open. One that only
 * says what a file in force also says, as after `install`, is no loss.
 */
export function unreadSettingsOf(machine: Machine): IgnoredSettings[] {
  const opened = new Set(slotsOf(machine).map(({ file }) => file));
  return unreadSlotsOf(machine).flatMap((omission) => {
    const { file, layer } = omission;
    const content = opened.has(file) ? undefined : read(machine, file);
    if (!content) return [];
    const { value, lineOf } = content;
    const isRepeated =
      Object.keys(value).length > 0 && settingsOf(machine).files.some((inForce) => isRepeatedIn(inForce.value, value));
    return isRepeated ? [] : [{ file, layer, value, lineOf, omission }];
  });
}

export interface Setting {
  value: unknown;
  from: SettingsFile;
  /** Finding a line parses the file again, so it waits until it is asked for. */
  place: () => Place;
}

/** The value at `keys` in the strongest of `files` that has one. */
export function settingAt(files: readonly SettingsFile[], ...keys: string[]): Setting | undefined {
  const from = files.findLast(({ value }) => valueAt(value, ...keys) !== undefined);
  if (!from) return undefined;
  return { value: valueAt(from.value, ...keys), from, place: () => ({ file: from.file, line: from.lineOf(...keys) }) };
}
