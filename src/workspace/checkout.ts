import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError } from '../system/errors.ts';
import { git, type GitPlace, tryGit } from '../system/git.ts';
import type { Env } from '../system/machine.ts';
import { commonGitFolderOf } from '../system/repository.ts';
import { disk } from '../system/file-system.ts';
import { writeFiles } from './scratch.ts';

/** What a checkout starts from: a commit of a repository on this machine, files of our own, or the files over it. */
export interface Origin {
  commit?: { repository: string; id: string };
  files?: Readonly<Record<string, string>>;
}

export interface Changes {
  /** Added and changed files, committed or not, from the root. Ignored files are left out. */
  changed: string[];
  deleted: string[];
  /** From the starting commit to the files on disk. */
  diff: string;
  /** The messages of new commits on any branch, oldest first. */
  commits: string[];
}

const CONFIG = `[user]
\tname = rulehold
\temail = rulehold@example.invalid
[commit]
\tgpgSign = false
[core]
\tautocrlf = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

// A fixed author and date give the same files the same commit id on every machine.
const FIXED_COMMIT = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'rulehold'],
    [`GIT_${role}_EMAIL`, 'rulehold@example.invalid'],
    [`GIT_${role}_DATE`, '2026-01-01T00:00:00Z'],
  ]),
);

/** Git without the user's configuration, whose filters, templates and excludes would change what a checkout holds. */
const placeOf = (cwd: string, env: Env): GitPlace => ({
  cwd,
  env: { ...env, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null', XDG_CONFIG_HOME: cwd },
});

/** Borrows the objects instead of cloning: nothing is copied, and the checkout has no remote and no other branch. */
function borrowCommit(place: GitPlace, { repository, id }: NonNullable<Origin['commit']>): void {
  const source = commonGitFolderOf(disk, repository);
  writeFiles(place.cwd, { '.git/objects/info/alternates': `${path.join(source, 'objects')}\n` });
  if (disk.stat(path.join(source, 'shallow'))) {
    fs.copyFileSync(path.join(source, 'shallow'), path.join(place.cwd, '.git', 'shallow'));
  }
  git(place, ['reset', '--quiet', '--hard', id]);
}

/** The commit that every run in the repository at `root` starts from. */
export function startingCommit(root: string, env: Env): string {
  const id = tryGit({ cwd: root, env }, ['rev-parse', '--verify', '--quiet', 'HEAD'])?.trim();
  if (id) return id;
  throw new RuleholdError('Every run starts from the last commit, and there is none here.', {
    remedy: 'Commit the project with git first.',
  });
}

/** Commits all that is in a scratch checkout, and returns the commit's id. */
export function commitAll(folder: string, env: Env, forced: readonly string[] = []): string {
  const place = placeOf(folder, { ...env, ...FIXED_COMMIT });
  git(place, ['add', '--all']);
  if (forced.length > 0) git(place, ['--literal-pathspecs', 'add', '--force', '--', ...forced]);
  git(place, ['commit', '--quiet', '--allow-empty', '--message', 'Set up the project']);
  return git(place, ['rev-parse', 'HEAD']).trim();
}

/** Makes `folder` a repository of its own, on `main`, with no remote. Returns the commit that it stands at. */
export function makeCheckout(folder: string, env: Env, { commit, files = {} }: Origin): string {
  fs.mkdirSync(folder, { recursive: true });
  const place = placeOf(folder, env);
  git(place, ['init', '--quiet', '--initial-branch=main', '--template=']);
  fs.appendFileSync(path.join(folder, '.git', 'config'), CONFIG);
  if (commit) borrowCommit(place, commit);
  const names = Object.keys(files);
  if (commit && names.length === 0) return commit.id;
  writeFiles(folder, files);
  return commitAll(folder, env, commit || '.gitignore' in files ? names : []);
}

export function assertClean(folder: string, env: Env): void {
  const [dirty] = git(placeOf(folder, env), ['status', '--porcelain']).split('\n');
  if (!dirty) return;
  throw new RuleholdError(`A fresh checkout already differs from its commit (${dirty.trim()}).`, {
    remedy: 'Check the line ends and filters that .gitattributes sets for that file.',
  });
}

/** All that was done in a checkout since `base`. Undefined if the repository itself was destroyed. */
export function changesSince(folder: string, env: Env, base: string): Changes | undefined {
  const index = path.join(folder, '.git', 'index');
  if (!disk.stat(index)) return undefined;
  // An index of our own leaves what the agent staged as it is, and gets past a lock that a killed git left.
  const place = { ...placeOf(folder, env), indexFile: `${index}.rulehold` };
  fs.cpSync(index, place.indexFile, { preserveTimestamps: true });
  tryGit(place, ['add', '--all', '--ignore-errors']);
  const compare = ['diff', '--cached', '--no-renames', '--no-ext-diff', '--no-textconv', '--no-color', base];
  const fields = tryGit(place, [...compare, '--name-status', '-z'])?.split('\0');
  if (!fields) return undefined;
  const named = (isDeleted: boolean) =>
    fields.filter((_, at) => at % 2 === 1 && (fields[at - 1] === 'D') === isDeleted);
  const log = tryGit(place, ['log', '--reverse', '--format=%B%x00', '--branches', 'HEAD', `^${base}`, '--']) ?? '';
  return {
    changed: named(false),
    deleted: named(true),
    diff: fields.length > 1 ? (tryGit(place, compare) ?? '') : '',
    commits: log
      .split('\0')
      .slice(0, -1)
      .map((message) => message.trim()),
  };
}
