import type { Host } from '../hosts/host.ts';
import type { Policy } from '../model/policy.ts';
import type { Machine } from '../system/machine.ts';

/** What every report on a repository starts from. */
export interface Project {
  /** Frozen: each file is read once. */
  machine: Machine;
  root: string;
  policy: Policy;
  contexts: string[];
  /** The hosts asked for, else those in use. */
  hosts: [Host, ...Host[]];
  /** Every file that git tracks or does not ignore, from the root, with forward slashes. */
  files: readonly string[];
  /** A path as reports show it. */
  showPath: (file: string) => string;
}
