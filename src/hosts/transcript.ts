import path from 'node:path';
import type { HookEvent } from '../model/call.ts';
import type { Moment } from '../model/hook.ts';
import type { ToolUse } from '../model/run.ts';
import type { FileSystem } from '../system/file-system.ts';
import type { Machine } from '../system/machine.ts';
import { stringAt } from '../system/values.ts';
import type { HookProtocol, Payload } from './protocol.ts';

/** A call by the name and arguments that the host shows to its hooks. */
export interface RecordedCall {
  id: string;
  tool: string;
  input: Payload;
  /** Set if it ran in another folder than the session's. */
  folder?: string;
}

export interface RecordedHook {
  moment: Moment;
  /** Its command line, where the host records that. */
  command?: string;
}

/** What a transcript records, in terms that no longer depend on the host. */
export type TranscriptEvent =
  /** Where the agent is from now on. */
  | { kind: 'place'; cwd: string; branch?: string }
  | { kind: 'prompt'; text: string }
  /** The user's own instruction files, as they were sent. */
  | { kind: 'instructions'; text: string; file?: string }
  /** The host's own prompt, with whatever a runner added to it. */
  | { kind: 'system-prompt'; text: string }
  | { kind: 'reply'; text: string }
  | ({ kind: 'call' } & RecordedCall)
  | { kind: 'result'; id: string; outcome: ToolUse['outcome']; output: string }
  /** What a hook told the agent. At a stop, it made the agent go on. The same text may come twice in a row. */
  | ({ kind: 'hook-message'; text: string } & RecordedHook)
  /** `why` completes "It …". `call` is the one that it should have judged, if the host says. */
  | ({ kind: 'hook-failure'; why: string; said: string; call?: string } & RecordedHook);

export type Emit = (event: TranscriptEvent) => void;

/** Takes each line of one transcript in turn, and never throws. False for a kind of line that it does not know. */
export type LineReader = (record: Payload) => boolean;

/** How one host keeps its sessions: as JSON lines, each with its time in `timestamp`. */
export interface Transcripts {
  /** All of this user's. */
  files(machine: Machine): string[];
  /** Whether a file that holds this line is one of its own. */
  recognises(record: Payload): boolean;
  reader(emit: Emit, file: string, machine: Machine): LineReader;
  /** The event that a hook would get before the call. Throws a RuleholdError if the arguments make no sense. */
  eventFor(call: RecordedCall, cwd: string): HookEvent;
  /** What its transcripts leave out. Each completes "Its transcripts do not show …". */
  blindSpots: readonly string[];
  /** A Stop hook's message is recorded as if the user had typed it. */
  stopsLookLikePrompts?: boolean;
}

export const eventThrough =
  (protocol: HookProtocol, beforeTool: string): Transcripts['eventFor'] =>
  ({ tool, input, folder = '.' }, cwd) =>
    protocol.parse({ hook_event_name: beforeTool, tool_name: tool, tool_input: input }, path.resolve(cwd, folder));

/** The files down to `depth` folders below `folder` whose names fit. */
export function filesNamed(fs: FileSystem, folder: string | undefined, name: RegExp, depth: number): string[] {
  if (folder === undefined) return [];
  return fs.list(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.kind !== 'folder' && name.test(entry.name)) return [file];
    return depth > 0 && entry.kind !== 'file' ? filesNamed(fs, file, name, depth - 1) : [];
  });
}

export const namesIn = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** As much of a file's earlier text as an edit or a patch shows. */
export function replacedBy({ input }: RecordedCall): string {
  const patch = stringAt(input, 'command') ?? stringAt(input, 'input');
  if (patch === undefined) return stringAt(input, 'old_string') ?? stringAt(input, 'old_str') ?? '';
  return Array.from(patch.matchAll(/^(?:[ -]|@@ |$)(.*)$/gm), ([, line]) => `${line}\n`).join('');
}
