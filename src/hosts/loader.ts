import type { Omission } from '../model/omission.ts';
import type { Source } from '../model/source.ts';
import type { Machine } from '../system/machine.ts';

export interface Loaded {
  sources: Source[];
  omitted: Omission[];
}

/** One host, started in `machine.cwd`. */
export interface Loading {
  /** What it sends at the start, in order. */
  start: Loaded;
  /** A sentence for what cannot be read from disk and was taken for granted, such as an answer to a trust prompt. */
  assumes?: string;
  /** What reading these files adds, in order. Each call is a fresh session. Some hosts add nothing for a missing file. */
  afterReading(files: readonly string[]): Loaded;
  /**
   * All that some read could add, and the reason for each of `candidates` that neither the start nor any read loads.
   * `candidates` are the repository's instruction files for any host, as absolute paths.
   */
  beyondStart(candidates: readonly string[]): Loaded;
}

/** How one host finds instruction text. It reads through `machine.fs` only, and never throws on a user's file. */
export interface Loader {
  load(machine: Machine): Loading;
  /** Whether a path (from the root, with forward slashes) is, or looks meant as, an instruction file of this host. */
  recognises(relativePath: string): boolean;
  /** Whether a path is a sign that the repository's team uses this host. A name that hosts share is a sign of its origin only. */
  isSignOfUse(relativePath: string): boolean;
  /** The host's folder in the user's home, whether or not it exists. */
  userFolder(machine: Machine): string | undefined;
  /** The personal instruction file, whether or not it exists. */
  userFile(machine: Machine): string | undefined;
  /** The names of a folder's main instruction file, the usual one first. */
  fileNames: readonly [string, ...string[]];
}
