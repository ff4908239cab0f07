import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import { HOSTS, hostById } from '../hosts/registry.ts';
import type { Policy } from '../model/policy.ts';
import { activeContexts } from '../policy/contexts.ts';
import { loadPolicy } from '../policy/load.ts';
import { listFiles } from '../system/list-files.ts';
import { displayPath, frozen, type Machine } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { once } from '../system/values.ts';
import { withOnlyRepository } from './repo-only.ts';

/** What every report on a repository starts from. */
export interface Project {
  /** Frozen: each file is read once. */
  machine: Machine;
  root: string;
  policy: Policy;
  contexts: string[];
  /** The hosts asked for, else those in use. */
  hosts: [Host, ...Host[]];
  /** Every file that git tracks or does not ignore, from the root, with forward slashes. Listed on first use. */
  readonly files: readonly string[];
  /** The few of `files` that are worth asking each host about. */
  readonly hostFiles: readonly string[];
  /** Those of `files` that some host takes, or seems meant to take, as instructions. Absolute. */
  readonly instructionFiles: readonly string[];
  /** Set when personal and managed files are left out. */
  repoOnly: boolean;
  /** A path as reports show it. */
  showPath: (file: string) => string;
}

export interface ProjectOptions {
  host?: string;
  context?: string;
  repoOnly?: boolean;
}

/** Hosts keep their files in dot folders, or else as Markdown or settings. */
const MAY_BE_FOR_A_HOST = /(?:^|\/)\.|\.(?:mdc?|jsonc?|toml)$/i;

/** Hosts that the repository has files for come first, then those that only this user has set up. */
function hostsInUse(machine: Machine, files: readonly string[]): Project['hosts'] {
  const ofTeam = HOSTS.filter(({ loader }) => files.some((file) => loader.isSignOfUse(file)));
  const ofUser = HOSTS.filter(({ loader }) => {
    const folder = loader.userFolder(machine);
    return folder !== undefined && machine.fs.stat(folder) !== undefined;
  });
  const [first = HOSTS[0], ...rest] = new Set([...ofTeam, ...ofUser]);
  return [first, ...rest];
}

export function openProject(live: Machine, options: ProjectOptions = {}, policyOf = loadPolicy): Project {
  const { host, context, repoOnly = false } = options;
  const root = projectRootOf(live);
  const machine = frozen(repoOnly ? withOnlyRepository(frozen(live), root) : live);
  const files = once(() => listFiles(machine, root));
  const hostFiles = once(() => files().filter((file) => MAY_BE_FOR_A_HOST.test(file)));
  const instructionFiles = once(() =>
    hostFiles()
      .filter((file) => HOSTS.some(({ loader }) => loader.recognises(file)))
      .map((file) => path.join(root, file))
      .filter((file) => machine.fs.stat(file) ?? machine.fs.linkTarget(file)),
  );
  const policy = policyOf(machine);
  return {
    machine,
    root,
    policy,
    contexts: activeContexts(policy, machine, { chosen: context }),
    hosts: host === undefined ? hostsInUse(machine, hostFiles()) : [hostById(host)],
    get files() {
      return files();
    },
    get hostFiles() {
      return hostFiles();
    },
    get instructionFiles() {
      return instructionFiles();
    },
    repoOnly,
    showPath: (file) => displayPath(live, root, file),
  };
}
