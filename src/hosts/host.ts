import type { Driver } from './driver.ts';
import type { HookSupport } from './hook-support.ts';
import type { Loader } from './loader.ts';
import type { Transcripts } from './transcript.ts';

export interface Host {
  /** As `--host` takes it. */
  id: string;
  name: string;
  /** The version that its behaviour was observed on. Absent for a host known only from its documentation. */
  observedVersion?: string;
  loader: Loader;
  hooks: HookSupport;
  driver?: Driver;
  /** Loads on demand, since only `audit` reads them. Absent if rulehold cannot. */
  transcripts?: () => Promise<Transcripts>;
}
