// What the gate protects without a control. It is read from the disk, as much of it is ignored by git or outside it.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { hookSettingsPaths } from '../../hosts/protocols.ts';
import { markerFiles } from '../../policy/contexts.ts';
import { policyPlaces } from '../../policy/files.ts';
import { lockedTextOf } from '../../policy/order/locked-text.ts';
import { lockIdOf, locksOf } from '../../policy/order/locks.ts';
import type { Setting } from '../../policy/order/tiers.ts';
import { filesAt } from '../../policy/paths.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { projectRootOf } from '../../system/repository.ts';
import { parseJson } from '../../system/structured.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { groupBy, isRecord, uniqueBy } from '../../system/values.ts';
import { SELF_PROTECTION } from '../protection.ts';
import type { Reportable } from './stop.ts';

/** One protected thing that exists. Only a digest is kept, since settings can hold keys. */
export interface Seal {
  control: string;
  file: string;
  /** Starts a sentence, as in "Its hooks". */
  what: string;
  digest: string;
}

// Not a key that is a path, which may hold any word.
const BEARS_ON_HOOKS = /^(?:env|\w{0,40}hook\w*)$/i;

const isEmpty = (value: unknown): boolean => isRecord(value) && Object.keys(value).length === 0;

/** Keys count at the top and one level down, where feature switches are. Their order does not count. */
function hookEntries(settings: unknown, isTop = true): unknown[] {
  return Object.entries(isRecord(settings) ? settings : {})
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([key, value]) => {
      if (BEARS_ON_HOOKS.test(key)) return isEmpty(value) ? [] : [[key, value]];
      return isTop ? hookEntries(value, false) : [];
    });
}

/** Hosts rewrite their own settings as the person approves a tool or picks a model, which is no news. */
function hookPartOf(file: string, text: string): string | undefined {
  const extension = path.extname(file);
  if (extension !== '.json' && extension !== '.toml') return text;
  try {
    const settings = extension === '.toml' ? parseToml(text) : parseJson(text, { comments: true }).value;
    if (!isRecord(settings)) return text;
    const entries = hookEntries(settings);
    // A comment is enough to make some hosts drop the whole file.
    const isStrict = extension === '.toml' || !parseJson(text).fault;
    return entries.length === 0 ? undefined : JSON.stringify([isStrict, entries]);
  } catch {
    return text;
  }
}

const withContents = (fs: FileSystem, place: string): string[] =>
  fs.stat(place)?.kind === 'folder' ? fs.list(place).map(({ name }) => path.join(place, name)) : [place];

function seal(control: string, file: string, what: string, text: string | undefined): Seal[] {
  if (text === undefined) return [];
  return [{ control, file, what, digest: createHash('sha256').update(splitLines(text).join('\n')).digest('hex') }];
}

function ownSeals({ policy, machine }: Setting): Seal[] {
  const { fs } = machine;
  const policies = [...policy.files, ...policyPlaces(machine)].flatMap(({ file }) =>
    seal(SELF_PROTECTION, file, 'This policy', peekText(fs, file)),
  );
  const markers = markerFiles(policy, machine).flatMap((file) =>
    seal(SELF_PROTECTION, file, 'This marker of a context', fs.stat(file) && ''),
  );
  const settings = hookSettingsPaths(machine, projectRootOf(machine))
    .flatMap((place) => withContents(fs, place))
    .flatMap((file) => {
      const text = peekText(fs, file);
      return seal(SELF_PROTECTION, file, 'What it says of hooks', text && hookPartOf(file, text));
    });
  return [...policies, ...markers, ...settings];
}

function lockSeals(setting: Setting): Seal[] {
  const { machine } = setting;
  return locksOf(setting).flatMap((lock) =>
    filesAt(machine, lock.order.base, lock.path).flatMap((file) => {
      const text = lockedTextOf(setting, lock, file, peekText(machine.fs, file));
      return seal(lockIdOf(lock), file, 'Its locked text', text || undefined);
    }),
  );
}

const keyOf = ({ control, file }: Seal): string => `${control}\n${file}`;

export const sealsOf = (setting: Setting): Seal[] => uniqueBy([...ownSeals(setting), ...lockSeals(setting)], keyOf);

/** What differs between two lists of seals, by control. */
export function brokenSeals(before: readonly Seal[], after: readonly Seal[]): Reportable[] {
  const changed = [...groupBy([...before, ...after], keyOf).values()].flatMap(([one, other]) => {
    if (other) return one.digest === other.digest ? [] : [{ ...one, how: 'changed' }];
    return [{ ...one, how: before.includes(one) ? 'removed' : 'added' }];
  });
  return Array.from(
    groupBy(changed, ({ control }) => control),
    ([id, seals]) => ({
      control: { id, file: '', mode: 'deny' },
      findings: seals.map(({ file, what, how }) => ({
        file,
        line: 1,
        column: 1,
        rule: 'write',
        message: `${what} was ${how}.`,
        source: '',
      })),
    }),
  );
}
