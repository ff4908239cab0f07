import type { HostRun } from '../../hosts/headless/run.ts';
import type { Host } from '../../hosts/host.ts';
import type { Script } from '../../hosts/stand-in/script.ts';
import type { Machine } from '../../system/machine.ts';
import type { Changes, Origin } from '../../workspace/checkout.ts';

/** Where one run happens. All of it is removed afterwards. */
export interface RunPlace {
  /** Its `cwd` is in the checkout, and its home is a scratch one. */
  machine: Machine & { home: string };
  checkout: string;
  /** A folder beside the checkout, for what the agent should not come across. */
  aside: string;
  /** Absent for a command template without `--host`. */
  host: Host | undefined;
}

export interface EndedRun extends RunPlace {
  /** The commit that the agent started from. */
  base: string;
  activity: HostRun;
  changes: Changes;
}

/** One condition of an experiment. */
export interface Arm<Score> {
  /** Unique in its experiment. */
  name: string;
  prompt: string;
  origin: Origin;
  /** The folder of the checkout that the agent starts in. */
  startIn?: string;
  /** The text of the personal instruction file. */
  userText?: string;
  /** The organisation's text. A run cannot write to the real place, so its record says how this was approximated. */
  managedText?: string;
  /** What the record calls `managedText`, if it stands for something else. */
  managedTextName?: string;
  env?: Readonly<Record<string, string>>;
  /** Runs the hooks that the checkout and `setUp` provide. Otherwise no hook or MCP server runs. */
  hooks?: boolean;
  /** Further arguments for the host. */
  hostArgs?: readonly string[];
  /** What it changes in the checkout is committed before the agent starts. */
  setUp?: (place: RunPlace) => void | Promise<void>;
  /** What the stand-in does in a rehearsal. `repeat` counts from 1. */
  rehearse: (repeat: number, place: RunPlace) => Script;
  /** Plain data. It is called for failed and timed-out runs too. If it throws, the record holds the error instead. */
  score: (run: EndedRun) => Score | Promise<Score>;
}

export interface Experiment<Design, Score> {
  /** The command that it belongs to, such as `probe`. */
  kind: string;
  /** Plain data that fixes what the arms do, the same on every machine. It is stored, and is part of the plan's id. */
  design: Design;
  arms: readonly Arm<Score>[];
  /** What the plan calls the arms, in place of a list of their names. */
  armsInWords?: string;
}
