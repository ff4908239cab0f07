import type { Place } from '../model/place.ts';
import type { Activity } from '../model/run.ts';
import type { Env, Machine } from '../system/machine.ts';
import type { ModelApi } from './stand-in/api.ts';
import type { RawCall, ToolStep } from './stand-in/script.ts';

export const PLACEHOLDER_KEY = 'placeholder';

/** One headless session, in terms that do not depend on the host. */
export interface HostRequest {
  prompt: string;
  /** What is allowed without asking. `workspace` is `all`, inside the host's own sandbox if it has one by default. */
  tools: 'all' | 'workspace' | 'read' | 'none';
  /** Starts none of the hooks, plugins' code or MCP servers that the host's settings name. */
  inert?: boolean;
  model?: string;
  /** Text to add to the host's own prompt: the nearest that a run can come to a managed layer. */
  systemText?: string;
  /** Ends the session once it has cost this much, on a host that can. */
  budgetUsd?: number;
  /** Further arguments, in the host's own terms. */
  args?: readonly string[];
  /** Where the stand-in listens. Without it, the host uses the user's account and spends tokens. */
  standInUrl?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  onStart?: (pid: number) => void;
}

export interface Launch {
  args: string[];
  /** Over the machine's own. Undefined removes a variable. */
  env: Env;
  input?: string;
}

export interface HostOutput extends Activity {
  /** The error that ended the session, in the host's words. */
  error?: string;
}

/** What a scratch copy of the user's set-up needs, for the host to behave there as it does at home. */
export interface Surroundings {
  /** Its own files and folders, as it looks for them in the home and in a project's folders. */
  names: readonly string[];
  /** The folders at the top of those that hold only history, caches or code. */
  skipped: RegExp;
  /** How a path is written where the host names a folder after it. */
  folderNameOf?: (file: string) => string;
  /** Renames whatever is named after a path, now that every path starts with `root`. */
  settleIn?: (copy: Machine, root: string) => void;
  /** A managed setting that names the model's provider, and so outranks the stand-in. */
  pinnedProvider?: (machine: Machine) => Place | undefined;
}

/** How to run one host headless. */
export interface Driver {
  executable: string;
  /** The npm package that provides it. */
  npmPackage: string;
  api: ModelApi;
  /** What it reports of its spending. */
  meters: readonly ('cost' | 'tokens')[];
  /** Where it takes `systemText`, completing "It was put …". Absent if it has no such place. */
  systemTextGoes?: string;
  surroundings: Surroundings;
  /** The variables that move the host's own folders or name its settings. A scratch home drops them. */
  homeVariables: RegExp;
  /** The variables that choose an account or a provider. A run against the stand-in drops them. */
  accountVariables: RegExp;
  /** The files that sign a scratch home in to the user's account, by their paths from that home. */
  accountFiles(machine: Machine): Record<string, string>;
  /** The host's own calls for a step, the one that does the work last. `step.file` is absolute. */
  callsFor(step: ToolStep, machine: Machine): RawCall[];
  /** `scratch` is a folder for files that the launch needs. It lasts as long as the run. */
  launch(request: HostRequest, machine: Machine, scratch: string): Launch;
  /** Plants a hook in a scratch home. It refuses a stop by printing `{"decision":"block","reason":…}`. */
  stopHook?: { add: (machine: Machine, command: string) => void; args?: readonly string[] };
  /** Never throws: output may be cut anywhere. */
  parse(stdout: string): HostOutput;
}
