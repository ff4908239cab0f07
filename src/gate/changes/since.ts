import path from 'node:path';
import type { Control } from '../../model/control.ts';
import { POLICY_NAME } from '../../policy/files.ts';
import { loadPolicy } from '../../policy/load.ts';
import { activeContexts, contextNames, holdsIn } from '../../policy/contexts.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type GitPlace, tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { gitRootOf } from '../../system/repository.ts';
import { readText } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import { type Amendment, amendmentsIn } from './amendments.ts';
import { judgesFiles } from './kinds.ts';
import type { ChangeSet } from './judge.ts';
import { commitOf, differingNames, stagedTree, type Tree, treeOf, uncommitted } from './repository.ts';
import { committedVersion, type Difference, isSameContent, textsOf, versionOnDisk } from './versions.ts';

export interface Range {
  /** The default is HEAD. */
  since?: string;
  /** Judge the index instead of the working tree. */
  staged?: boolean;
  context?: string;
  repoOnly?: boolean;
}

export interface Review extends ChangeSet {
  /** The commit whose policy applies. Undefined before a repository's first commit. */
  base: string | undefined;
  controls: Control[];
  /** Controls on files that hold only in other contexts. */
  dormant: Control[];
  amendments: Amendment[];
}

const FETCH_HISTORY = 'In CI, fetch the whole history: `fetch-depth: 0` for actions/checkout.';

function openRepository({ fs, cwd, env }: Machine): GitPlace {
  const root = gitRootOf(fs, cwd);
  if (root === undefined) {
    throw new RuleholdError('It is not in a git repository.', { file: cwd, remedy: 'Run this in one, or pass -C.' });
  }
  // `git commit -a` hands its pre-commit hook a temporary index.
  const index = env['GIT_INDEX_FILE'];
  return { cwd: root, env, indexFile: index ? path.resolve(root, index) : undefined };
}

/** The diff starts where HEAD left the base, so that later work on the base does not show as undone. */
function resolveBase(place: GitPlace, since: string | undefined): { base?: string; fork?: string; head?: string } {
  const head = commitOf(place, 'HEAD');
  if (since === undefined) return { base: head, fork: head, head };
  const base = commitOf(place, since);
  if (base === undefined) throw new RuleholdError(`There is no revision "${since}".`, { remedy: FETCH_HISTORY });
  const fork = tryGit(place, ['merge-base', base, 'HEAD'])?.trim();
  if (fork !== undefined) return { base, fork, head };
  throw new RuleholdError(`"${since}" and HEAD have no commit in common.`, { remedy: FETCH_HISTORY });
}

function changesFrom(machine: Machine, place: GitPlace, old: Tree, current: Tree, staged: boolean): ChangeSet {
  const dirty = new Set(uncommitted(place).dirty);
  const differenceAt = (name: string): Difference => {
    const file = path.join(place.cwd, name);
    const after =
      !staged && dirty.has(name)
        ? versionOnDisk(machine.fs, file, old.get(name)?.id)
        : committedVersion(current.get(name));
    return { file, before: committedVersion(old.get(name)), after };
  };
  const recorded = differingNames(old, current);
  const all = [...new Set([...recorded, ...dirty])].sort().map((name) => ({ name, ...differenceAt(name) }));
  const isRecorded = new Set(recorded.filter((name) => staged || !dirty.has(name)));
  const differs = (entry: (typeof all)[number]) => isRecorded.has(entry.name) || !isSameContent(entry);
  return { place, differences: all.filter(differs), context: staged ? all.filter((entry) => !differs(entry)) : [] };
}

/** The policies as the base has them: the root's, and any in a folder above a changed file. */
function basePolicies(machine: Machine, { place, differences }: ChangeSet, tree: Tree, range: Range) {
  const root = place.cwd;
  const versions = new Map(
    [...tree]
      .filter(([name]) => path.posix.basename(name) === POLICY_NAME)
      .map(([name, entry]) => [path.join(root, name), committedVersion(entry)]),
  );
  const textOf = textsOf(place, [...versions.values()]);
  const read = ({ file, level }: { file: string; level: string }) => {
    if (level !== 'project' || !isInside(root, file)) return range.repoOnly ? undefined : readText(machine.fs, file);
    const version = versions.get(file);
    if (version === undefined || version.blob !== undefined) return textOf(version);
    // Git follows a link within the revision.
    const linked = tryGit(
      place,
      ['cat-file', '--batch-check', '--follow-symlinks'],
      `${range.since ?? 'HEAD'}:${relativePosix(root, file)}\n`,
    );
    const blob = /^(\w+) blob /.exec(linked ?? '')?.[1];
    if (blob !== undefined) return tryGit(place, ['cat-file', 'blob', blob]);
    throw new RuleholdError('In the base revision it is a link that leads out of the repository or to nothing.', {
      file,
    });
  };
  const folders = [...versions.keys()]
    .map((file) => path.dirname(file))
    .filter((folder) => folder !== root && differences.some(({ file }) => isInside(folder, file)));
  return [root, ...folders].map((cwd) => loadPolicy({ ...machine, cwd }, { read }));
}

/** What changed since a revision, and the controls that this revision has: a change cannot lift its own controls. */
export function openReview(machine: Machine, range: Range): Review {
  const { since, staged = false, context } = range;
  const place = openRepository(machine);
  const { base, fork, head } = resolveBase(place, since);
  const changes = changesFrom(
    machine,
    place,
    treeOf(place, fork),
    staged ? stagedTree(place) : treeOf(place, head),
    staged,
  );
  const policies = basePolicies(machine, changes, treeOf(place, base), range);
  // A context may be declared by one folder's policy only.
  const knowing = policies.filter((policy) => context !== undefined && contextNames(policy).includes(context));
  const settings = policies.map((policy) => {
    const chosen = knowing.length === 0 || knowing.includes(policy) ? context : undefined;
    return { policy, machine, contexts: activeContexts(policy, machine, { chosen }) };
  });
  const found = settings.flatMap(({ policy, contexts }) =>
    policy.controls.filter(judgesFiles).map((control) => ({ control, holds: holdsIn(control, contexts) })),
  );
  const controlsThat = (holds: boolean) => found.filter((entry) => entry.holds === holds).map(({ control }) => control);
  const all = uniqueBy([...controlsThat(true), ...controlsThat(false)], ({ file, id }) => `${file}\n${id}`);
  const holding = new Set(controlsThat(true));
  return {
    ...changes,
    base,
    controls: all.filter((control) => holding.has(control)),
    dormant: all.filter((control) => !holding.has(control)),
    amendments: amendmentsIn(changes, settings),
  };
}
