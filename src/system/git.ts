import { spawnSync } from 'node:child_process';
import { RuleholdError } from './errors.ts';
import type { Env } from './machine.ts';

export interface GitPlace {
  cwd: string;
  env: Env;
  /** An index to use in place of the repository's own. */
  indexFile?: string;
  timeoutMs?: number;
}

// A repository's own config can name programs for git to run. Reading a repository must run none of them.
const INERT = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'log.showSignature=false', 'core.quotePath=false'];

// Git sets these for its hooks, and they would send our commands to that repository wherever `cwd` is.
const WITHOUT_OUTER_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined };

const USUAL_TIMEOUT_MS = 60_000;

function runGit(
  { cwd, env, indexFile, timeoutMs = USUAL_TIMEOUT_MS }: GitPlace,
  args: readonly string[],
  input?: string,
) {
  return spawnSync('git', [...INERT.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: {
      ...env,
      ...WITHOUT_OUTER_REPOSITORY,
      GIT_INDEX_FILE: indexFile,
      GIT_TERMINAL_PROMPT: '0',
      GIT_OPTIONAL_LOCKS: '0',
    },
    input,
    maxBuffer: 512 * 1024 * 1024,
    timeout: timeoutMs,
    windowsHide: true,
  });
}

/** What git printed, untrimmed; undefined if it failed or is not installed. */
export function tryGit(place: GitPlace, args: readonly string[], input?: string): string | undefined {
  const { status, stdout } = runGit(place, args, input);
  return status === 0 ? stdout.toString() : undefined;
}

export const git = (place: GitPlace, args: readonly string[], input?: string): string =>
  gitBytes(place, args, input).toString();

export function gitBytes(place: GitPlace, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr, error } = runGit(place, args, input);
  if (status === 0) return stdout;
  throw new RuleholdError(`\`git ${args.join(' ')}\` failed: ${error?.message ?? stderr.toString().trim()}`, {
    file: place.cwd,
    remedy: error && 'Check that git is installed and on the PATH.',
  });
}
