// Git's view of a repository. Nothing here writes to it, or runs a program that its configuration names.
import { RuleholdError } from '../../system/errors.ts';
import { git, gitBytes, type GitPlace, tryGit } from '../../system/git.ts';

export interface TreeEntry {
  id: string;
  mode: string;
}

/** By path from the root, with forward slashes. */
export type Tree = ReadonlyMap<string, TreeEntry>;

export const recordsOf = (output: string): string[] => output.split('\0').filter(Boolean);

export const commitOf = (place: GitPlace, revision: string): string | undefined =>
  tryGit(place, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`])?.trim();

function readTree(output: string, entryOf: (fields: string[]) => TreeEntry): Tree {
  return new Map(
    recordsOf(output).map((record) => {
      const tab = record.indexOf('\t');
      return [record.slice(tab + 1), entryOf(record.slice(0, tab).split(/ +/))];
    }),
  );
}

/** Without a commit, as in a new repository, the tree is empty. */
export function treeOf(place: GitPlace, commit: string | undefined): Tree {
  const output = commit === undefined ? '' : git(place, ['ls-tree', '-r', '-z', '--full-tree', commit]);
  return readTree(output, ([mode = '', , id = '']) => ({ id, mode }));
}

export const stagedTree = (place: GitPlace): Tree =>
  readTree(git(place, ['ls-files', '--stage', '-z']), ([mode = '', id = '']) => ({ id, mode }));

export const differingNames = (one: Tree, other: Tree): string[] =>
  [...new Set([...one.keys(), ...other.keys()])].filter(
    (name) => one.get(name)?.id !== other.get(name)?.id || one.get(name)?.mode !== other.get(name)?.mode,
  );

/** `git status` passes files through their filters. The user's own, such as Git LFS, stay on. */
function withoutOwnFilters(place: GitPlace): GitPlace {
  const query = ['config', '--local', '--includes', '-z', '--name-only', '--get-regexp', '^filter[.]'];
  const env = { ...place.env };
  let count = Number(env['GIT_CONFIG_COUNT']) || 0;
  for (const key of recordsOf(tryGit(place, query) ?? '')) {
    Object.assign(env, { [`GIT_CONFIG_KEY_${count}`]: key, [`GIT_CONFIG_VALUE_${count}`]: '' });
    env['GIT_CONFIG_COUNT'] = String(++count);
  }
  return { ...place, env };
}

/** The files that may differ from HEAD, and those that git ignores one by one, such as `.env`. */
export function uncommitted(place: GitPlace): { dirty: string[]; ignored: string[] } {
  const options = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all', '--no-renames'];
  const output = git(withoutOwnFilters(place), ['status', '--porcelain=v1', '-z', ...options]);
  const files = recordsOf(output).filter((record) => !record.endsWith('/'));
  const namesOf = (isIgnored: boolean) =>
    files.filter((record) => record.startsWith('!!') === isIgnored).map((record) => record.slice(3));
  return { dirty: namesOf(false), ignored: namesOf(true) };
}

/** The bytes of each blob, from one process. */
export function readBlobs(place: GitPlace, ids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const stdout = gitBytes(place, ['cat-file', '--batch'], `${ids.join('\n')}\n`);
  let offset = 0;
  for (const id of ids) {
    const start = stdout.indexOf('\n', offset) + 1;
    const size = Number(stdout.toString('latin1', offset, start - 1).split(' ')[2]);
    if (Number.isNaN(size)) {
      throw new RuleholdError(`Git has no object ${id}.`, { file: place.cwd, remedy: 'Fetch the missing history.' });
    }
    blobs.set(id, stdout.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
