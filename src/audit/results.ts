import type { Moment } from '../model/hook.ts';
import type { ToolUse } from '../model/run.ts';
import type { Mark, Marks } from './marks.ts';

/** A line of a transcript. */
export interface Sighting {
  host: string;
  file: string;
  line: number;
  /** ISO 8601. */
  time?: string;
}

export interface Case extends Sighting {
  /** Short, with secrets masked. */
  excerpt: string;
}

/** Cases with one cause. All are counted, and the latest are kept. */
export interface Group<Kept extends Case = Case> {
  count: number;
  sessions: number;
  cases: Kept[];
}

export interface HookName {
  /** Its script or command. Absent if neither the transcript nor today's settings tell which hook it was. */
  name?: string;
  moment: Moment;
  /** Where today's settings name it. */
  file?: string;
  line?: number;
}

export interface RuleName {
  /** `prompt` and `sent` come from the transcript: the task's own words, and an instruction file as it was then. */
  kind: 'rule' | 'control' | 'permission' | 'hook' | 'prompt' | 'sent';
  text: string;
  file?: string;
  line?: number;
}

export interface ConflictGroup extends Group<Case & { marks: Marks }> {
  hook?: HookName;
  /** What the hook asked for. */
  demand?: string;
  rule?: RuleName;
  /** The gate took the demand out of the hook's message, and named the conflict in its place. */
  isSettled?: boolean;
  /** By the declared order or a control. Without either, the rule is taken to win. */
  winner: 'rule' | 'hook' | 'undeclared';
  marks: Record<keyof Marks, Record<Mark['result'], number>>;
}

export interface MessageGroup extends Group {
  hook: HookName;
  fault: 'forbidden-command' | 'off-switch';
  /** The command or the switch. */
  subject: string;
  rule?: RuleName;
  /** Set if it is forbidden only in these contexts, and nothing shows that the session ran in one. */
  onlyIn?: readonly string[];
}

export interface FailureGroup extends Group {
  hook: HookName;
  /** Completes "It …". */
  why: string;
}

export interface LoopGroup extends Group<Case & { refusals: number }> {
  hook: HookName;
  /** The most stops that it refused in one turn. */
  longest: number;
}

export interface ReplayGroup extends Group<Case & { outcome: ToolUse['outcome'] }> {
  control: string;
  mode: 'deny' | 'ask' | 'log';
  /** How many of them nothing refused at the time. */
  ran: number;
}

export interface Reading {
  /** A subagent's transcript counts as a session. */
  sessions: number;
  bytes: number;
  hosts: { host: string; name: string; sessions: number; blindSpots: readonly string[] }[];
  /** Those whose transcripts rulehold cannot read. */
  skippedHosts: { host: string; name: string }[];
  skippedLines: { cut: number; unknown: number; tooLong: number };
  /** Sessions of other repositories, and of folders that are gone and cannot be placed. */
  leftOut: { elsewhere: number; folderGone: number };
  /** Transcripts and policies that could not be read. */
  problems: { file: string; why: string }[];
}

export interface Audit {
  read: Reading;
  conflicts: ConflictGroup[];
  messages: MessageGroup[];
  failedOpen: FailureGroup[];
  stopLoops: LoopGroup[];
  replay: {
    calls: number;
    /** Calls that the gate could not judge after the fact. */
    unjudged: number;
    controls: ReplayGroup[];
    notReplayed: { what: string; why: string }[];
  };
}

/** What may only be a fault in another context is none, nor is a call that was refused at the time. */
export const hasFindings = ({ conflicts, messages, failedOpen, stopLoops, replay }: Audit): boolean =>
  conflicts.length + failedOpen.length + stopLoops.length > 0 ||
  messages.some(({ onlyIn }) => onlyIn === undefined) ||
  replay.controls.some(({ ran }) => ran > 0);
