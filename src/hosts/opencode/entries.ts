import path from 'node:path';
import type { FileSystem } from '../../system/file-system.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { splitPatterns } from '../loading/fields.ts';
import { atStart, joined, lost, nothing, type Origin } from '../loading/loaded.ts';
import { patternMatcher } from '../loading/patterns.ts';
import { remembered } from '../loading/remember.ts';
import type { SettingsFile } from '../loading/settings-file.ts';
import { type Config, customFolderOf, isSwitchedOn } from './config.ts';
import { userFolderOf } from './folders.ts';

const MOST_ALTERNATIVES = 256;

function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const open = [pattern];
  for (let next = open.pop(); next !== undefined && done.length < MOST_ALTERNATIVES; next = open.pop()) {
    const { 0: whole, index } = /\{[^{},]*,[^{}]*\}/.exec(next) ?? {};
    if (whole === undefined || index === undefined) {
      done.push(next);
      continue;
    }
    const [before, after] = [next.slice(0, index), next.slice(index + whole.length)];
    open.push(
      ...splitPatterns(whole.slice(1, -1))
        .map((choice) => before + choice + after)
        .reverse(),
    );
  }
  return done;
}

/** The host does not sort: it takes each folder in the reverse of the order that the file system lists it in. */
const entriesOf = (fs: FileSystem, folder: string) => fs.list(folder).toReversed();

/** Shallow folders first. A linked folder is entered, but not searched further. */
function foldersFrom(fs: FileSystem, tops: readonly string[]): string[] {
  const folders = new Set(tops);
  const linked = new Set<string>();
  for (const folder of folders) {
    for (const { name, kind } of linked.has(folder) ? [] : entriesOf(fs, folder)) {
      if (kind !== 'folder' && kind !== 'link') continue;
      folders.add(path.join(folder, name));
      if (kind === 'link') linked.add(path.join(folder, name));
    }
  }
  return [...folders];
}

function step(fs: FileSystem, folders: readonly string[], part: string): string[] {
  if (part === '**') return foldersFrom(fs, folders);
  if (!/[*?[]/.test(part)) return folders.map((folder) => path.join(folder, part));
  const matches = patternMatcher(part);
  return folders.flatMap((folder) =>
    entriesOf(fs, folder).flatMap(({ name }) => (matches(name) ? [path.join(folder, name)] : [])),
  );
}

const filesMatching = remembered((fs: FileSystem, folder: string, pattern: string): readonly string[] =>
  expandBraces(pattern)
    .flatMap((one) =>
      one
        .replace(/\*\*$/, '**/*')
        .split('/')
        .reduce((found, part) => step(fs, found, part), [folder]),
    )
    .filter((file) => (fs.stat(file)?.kind ?? 'folder') !== 'folder'),
);

const isAnchored = (entry: string): boolean => entry.startsWith('~/') || path.isAbsolute(entry);

function filesOf(machine: Machine, config: Config, entry: string): readonly string[] {
  const { fs, cwd } = machine;
  if (isAnchored(entry)) {
    const { dir, base } = path.parse(resolvePath(machine, cwd, entry));
    return filesMatching(fs, dir, base).filter((file) => base.startsWith('.') || !path.basename(file).startsWith('.'));
  }
  const folders = isSwitchedOn(machine, 'OPENCODE_DISABLE_PROJECT_CONFIG')
    ? stringsOf(customFolderOf(machine) ?? userFolderOf(machine))
    : config.chain.map(({ folder }) => folder);
  return folders.flatMap((folder) => filesMatching(fs, folder, entry));
}

function unmatched(machine: Machine, { file, layer, lineOf }: SettingsFile, entry: string, index: number): Loaded {
  const details = { cause: { file, line: lineOf('instructions', index) }, written: entry };
  if (/^https?:\/\//.test(entry)) {
    const why =
      'OpenCode fetches this address and sends it last. rulehold uses no network, so it cannot show the text.';
    return lost({ file: entry, layer }, { reason: 'on-request', why, ...details });
  }
  // A personal entry is meant for whichever projects have such a file.
  const beside = !isAnchored(entry) && filesMatching(machine.fs, path.dirname(file), entry).length > 0;
  if (!beside && !isAnchored(entry) && (layer === 'user' || layer === 'managed')) return nothing();
  const remedy = isAnchored(entry)
    ? 'Correct it. In an absolute path, only the file name may hold wildcards.'
    : 'Correct it. It is tried from the start folder and each folder up to the root, not from its config file.';
  const target = resolvePath(machine, path.dirname(file), entry);
  return lost(
    { file: target, layer },
    { reason: 'import-missing', why: 'This "instructions" entry matches no file.', remedy, ...details },
  );
}

/** The files that `instructions` entries name, in order, and the entries that come to nothing. */
export function resolveEntries(machine: Machine, config: Config): { origins: Origin[]; rest: Loaded } {
  const lists = config.files.filter(({ value }) => 'instructions' in value);
  const globalLists = lists.filter((list) => config.global.includes(list));
  const globalWinner = globalLists.pop();
  const origins: Origin[] = [];
  const rest: Loaded[] = [];
  for (const list of lists) {
    if (globalWinner && globalLists.includes(list)) {
      const cause = { file: globalWinner.file, line: globalWinner.lineOf('instructions') };
      const why = `In the global folder, the "instructions" of ${path.basename(cause.file)} replace this list.`;
      rest.push(
        lost(list, {
          reason: 'shadowed',
          line: list.lineOf('instructions'),
          why,
          remedy: 'Join the two lists.',
          cause,
        }),
      );
      continue;
    }
    for (const [index, entry] of stringsOf(list.value['instructions']).entries()) {
      const files = filesOf(machine, config, entry);
      if (files.length === 0) rest.push(unmatched(machine, list, entry, index));
      origins.push(...files.map((file) => atStart(file, list.layer, 'rules')));
    }
  }
  return { origins, rest: joined(rest) };
}
