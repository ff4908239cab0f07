import path from 'node:path';
import type { Control } from '../../model/control.ts';
import { git, type GitPlace, tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { relativePosix } from '../../system/paths.ts';
import { type ChangeSet, textScopeOf, writeScopeOf } from './judge.ts';
import { commitOf, recordsOf, treeOf, uncommitted } from './repository.ts';
import { committedVersion, type Difference, isSameContent, type Version, versionOnDisk } from './versions.ts';

/** A file that already differed from HEAD. Only one that a control covers is read, and has a `version`. */
interface Dirt {
  name: string;
  stamp: string;
  version?: Version | null;
}

/** A repository as a session found it. */
export interface Baseline {
  head?: string;
  /** What the branches pointed at. Commits behind these were not made in the session. */
  tips: string[];
  dirt: Dirt[];
}

interface SessionChanges extends ChangeSet {
  /** True for a file that only a pull or a switch of branch has changed. */
  onlyArrived: (file: string) => boolean;
}

const MADE_HERE = /^(?:commit|cherry-pick|revert|am)\b|^[^:]*\((?:pick|squash|fixup|reword|continue)\)/;

function stampOf({ fs }: Machine, file: string): string {
  const info = fs.stat(file);
  return info ? `${info.size} ${info.modifiedMs}` : '';
}

export function takeBaseline(controls: readonly Control[], machine: Machine, place: GitPlace): Baseline {
  const head = commitOf(place, 'HEAD');
  const { dirty, ignored } = uncommitted(place);
  const [needsText, isGuarded] = [textScopeOf(controls, machine), writeScopeOf(controls, machine)];
  const dirtOf = (name: string, isIgnored: boolean): Dirt => {
    const file = path.join(place.cwd, name);
    const stamp = stampOf(machine, file);
    const keepsText = !isIgnored && needsText(file);
    if (!keepsText && !isGuarded(file)) return { name, stamp };
    const version = versionOnDisk(machine.fs, file, head);
    return { name, stamp, version: version ? { ...version, text: keepsText ? version.text : undefined } : null };
  };
  const tips = git(place, ['for-each-ref', '--format=%(objectname)']).split('\n');
  return {
    head,
    tips: [...new Set([head ?? '', ...tips])].filter(Boolean),
    dirt: [...dirty.map((name) => dirtOf(name, false)), ...ignored.map((name) => dirtOf(name, true))],
  };
}

/** The files of the commits made since the baseline, leaving out what a pull or a switch of branch brought in. */
function committedSince({ tips }: Baseline, place: GitPlace): string[] {
  const known = tips.map((tip) => `^${tip}\n`).join('');
  const commits = (...more: string[]) =>
    git(place, ['rev-list', '--ignore-missing', '--stdin', 'HEAD', ...more], known)
      .split('\n')
      .filter(Boolean);
  const arrived = commits();
  if (arrived.length === 0) return [];
  const own = new Set(commits('--not', '--remotes'));
  for (const entry of recordsOf(
    tryGit(place, ['log', '--walk-reflogs', '-z', '--format=%H %gs', 'HEAD', '--']) ?? '',
  )) {
    const space = entry.indexOf(' ');
    if (MADE_HERE.test(entry.slice(space + 1))) own.add(entry.slice(0, space));
  }
  const input = arrived.flatMap((commit) => (own.has(commit) ? `${commit}\n` : [])).join('');
  const options = ['--stdin', '--root', '-r', '-c', '-z', '--name-only', '--no-commit-id', '--no-renames'];
  return recordsOf(git(place, ['diff-tree', ...options], input));
}

/** What differs from the baseline now, committed or not. */
export function changesSince(
  baseline: Baseline,
  controls: readonly Control[],
  machine: Machine,
  place: GitPlace,
): SessionChanges {
  const head = commitOf(place, 'HEAD');
  const [oldTree, newTree] = [treeOf(place, baseline.head), treeOf(place, head)];
  const { dirty, ignored } = uncommitted(place);
  const dirt = new Map(baseline.dirt.map((entry) => [entry.name, entry]));
  const onDisk = new Set([...dirty, ...ignored, ...dirt.keys()]);
  const isIgnored = new Set(ignored);
  const [needsText, isGuarded] = [textScopeOf(controls, machine), writeScopeOf(controls, machine)];

  const differenceAt = (name: string): Difference[] => {
    const file = path.join(place.cwd, name);
    const keepsText = !isIgnored.has(name) && needsText(file);
    const { version, stamp } = dirt.get(name) ?? {};
    if ((!keepsText && !isGuarded(file)) || (version === undefined && stamp === stampOf(machine, file))) return [];
    const before = version === undefined ? committedVersion(oldTree.get(name)) : (version ?? undefined);
    const after = onDisk.has(name)
      ? versionOnDisk(machine.fs, file, baseline.head)
      : committedVersion(newTree.get(name));
    return [{ file, before, after: keepsText ? after : after && { ids: after.ids } }];
  };
  const names = new Set([
    ...onDisk,
    ...(head === undefined || head === baseline.head ? [] : committedSince(baseline, place)),
  ]);
  const differences = [...names].sort().flatMap(differenceAt);
  const onlyArrived = (file: string) => {
    const name = relativePosix(place.cwd, file);
    return !names.has(name) && oldTree.get(name)?.id !== newTree.get(name)?.id;
  };
  return { place, differences: differences.filter((difference) => !isSameContent(difference)), onlyArrived };
}
