import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { git, type GitPlace, tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';

const HEADS = 'refs/heads/';

function branchesWith(place: GitPlace, remote: string, commits: readonly string[]): Map<string, string[]> {
  const tips = git(place, ['ls-remote', '--heads', '--', remote])
    .split('\n')
    .map((line) => line.split(`\t${HEADS}`));
  const atTip = (commit: string) => tips.flatMap(([tip, branch = '']) => (tip === commit ? branch : []));
  if (tips.length === 1 || commits.every((commit) => atTip(commit).length > 0)) {
    return new Map(commits.map((commit) => [commit, atTip(commit)]));
  }
  // A branch may have moved on, so its history is needed, but none of its files.
  git(place, ['remote', 'add', '--', 'asked', remote]);
  git(place, ['fetch', '--quiet', '--no-tags', '--filter=tree:0', 'asked', `+${HEADS}*:${HEADS}*`]);
  const holding = (commit: string) =>
    tryGit(place, ['for-each-ref', '--contains', commit, '--format=%(refname:lstrip=2)', HEADS]) ?? '';
  return new Map(commits.map((commit) => [commit, holding(commit).split('\n').filter(Boolean)]));
}

/**
 * For each commit, the branches of `remote` that hold it. It asks from an empty repository of its own, so that no ref
 * of the user's changes and no repository's config has a say. Throws a RuleholdError if the remote does not answer.
 */
export function askRemote({ env }: Machine, remote: string, commits: readonly string[]): Map<string, string[]> {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-remote-'));
  const place = { cwd, env: { ...env, GIT_NO_LAZY_FETCH: '1' } };
  try {
    const format = commits.some((commit) => commit.length === 64) ? ['--object-format=sha256'] : [];
    git(place, ['init', '--quiet', '--bare', '--template=', ...format]);
    return branchesWith(place, remote, commits);
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}
