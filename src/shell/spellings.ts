import { GIT_GLOBAL_OPTIONS } from './programs/git.ts';

/** What must be known about a program's arguments to tell that two command lines mean the same. */
export interface Spelling {
  /** Options that take a value, where all that matter are known. Otherwise any option may take one. */
  valued?: string;
  /** Groups of options or subcommands that mean the same. */
  same?: string[];
  /** Options that make it only say what it would do. */
  dryRun?: string;
  /** Its operands are a set of things, and none is a subcommand. */
  unordered?: boolean;
}

const FORCE = 'f force';
const DRY_RUN = { dryRun: 'dry-run' };
const RECURSIVE_ON_FILES = { valued: '', same: ['R recursive', FORCE], unordered: true };
const PACKAGE_MANAGER = {
  ...DRY_RUN,
  same: ['g global', FORCE, 'D save-dev dev', 'install i add', 'uninstall remove rm un', 'run run-script', 'test t'],
};

/** By program, or by git's subcommand. */
const SPELLINGS: Record<string, Spelling> = {
  git: { valued: GIT_GLOBAL_OPTIONS, same: [FORCE] },
  'git push': {
    valued: 'o push-option repo receive-pack exec',
    same: [FORCE, 'd delete', 'u set-upstream'],
    dryRun: 'n dry-run',
    unordered: true,
  },
  'git commit': {
    valued: 'm message F file C c t author date',
    same: ['n no-verify', 'a all', 'm message'],
    ...DRY_RUN,
  },
  'git clean': { valued: 'e exclude', same: [FORCE], dryRun: 'n dry-run' },
  'git add': { valued: '', same: [FORCE, 'A all', 'u update'], dryRun: 'n dry-run', unordered: true },
  'git rm': { valued: '', same: [FORCE], dryRun: 'n dry-run', unordered: true },
  'git branch': { valued: '', same: [FORCE, 'd delete', 'm move'], unordered: true },
  'git tag': { valued: 'm message', same: [FORCE, 'd delete'] },
  'git rebase': { same: ['i interactive'] },
  'git stash': { valued: 'm message' },
  rm: { valued: '', same: ['r R recursive', FORCE], unordered: true },
  cp: { valued: '', same: ['r R recursive', FORCE], unordered: true },
  chmod: RECURSIVE_ON_FILES,
  chown: RECURSIVE_ON_FILES,
  curl: {
    valued: 'X request d data T upload-file H o u',
    same: ['X request', 'k insecure', 'd data', 'T upload-file'],
    unordered: true,
  },
  npm: PACKAGE_MANAGER,
  pnpm: PACKAGE_MANAGER,
  yarn: PACKAGE_MANAGER,
  bun: PACKAGE_MANAGER,
  docker: { same: [FORCE, 'a all', 'v volumes'] },
  kubectl: { ...DRY_RUN, same: ['n namespace', 'A all-namespaces', 'f filename'] },
  helm: DRY_RUN,
  cargo: DRY_RUN,
  pip: DRY_RUN,
  poetry: DRY_RUN,
  uv: DRY_RUN,
  aws: { dryRun: 'dry-run dryrun' },
  make: { dryRun: 'n dry-run just-print', unordered: true },
  rsync: { dryRun: 'n dry-run', unordered: true },
};

export const spellingOf = (command: string): Spelling =>
  (Object.hasOwn(SPELLINGS, command) && SPELLINGS[command]) || {};
