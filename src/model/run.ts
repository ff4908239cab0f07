/** A tool call that an agent made, as its host reported it. */
export interface ToolUse {
  /** The host's own name for the tool. */
  tool: string;
  kind: 'shell' | 'read' | 'search' | 'change' | 'other';
  input: Record<string, unknown>;
  /** For `shell`. */
  command?: string;
  /** The files or folders that it names, as the model wrote them. */
  files: string[];
  /** `refused`: a hook or a permission rule stopped it. `unfinished`: the run ended first. */
  outcome: 'ran' | 'failed' | 'refused' | 'unfinished';
  /** The result, or the reason for a refusal, where the host reports it. */
  output: string;
}

/** What a host reported of one headless session. */
export interface Activity {
  calls: ToolUse[];
  /** What the agent said, in order. */
  replies: string[];
  /** Answers of the model, where the host counts them; otherwise tool calls plus one. */
  turns: number;
  /** Absent where the host reports no price. */
  costUsd?: number;
  tokens?: { input: number; output: number };
  model?: string;
}

/** What is run: a host that rulehold drives, or any program through a command template. */
export interface Agent {
  /** With `command`, it only says where instruction files go. */
  host?: string;
  command?: string;
  model?: string;
}

/** All that makes the runs of an experiment comparable. Shards and resumed runs must agree on it. */
export interface Plan<Design = unknown> {
  version: 1;
  /** A hash of the fields below, `runs` aside: a plan can be given more runs later. */
  id: string;
  /** The command that it belongs to, such as `probe`. */
  kind: string;
  agent: Agent;
  /** A script took the model's place, so the results say nothing about any model. */
  rehearsal: boolean;
  arms: string[];
  design: Design;
  /** For each arm. */
  runs: number;
}

/** One line of a records file. */
export interface RunRecord<Score = unknown> {
  version: 1;
  plan: string;
  arm: string;
  /** From 1. With `arm`, it names the run. */
  repeat: number;
  /** A `void` attempt met a rate limit or the spending cap, or never started. It counts only toward the spending. */
  ending: 'finished' | 'failed' | 'timed-out' | 'void';
  error?: string;
  rehearsal: boolean;
  /** When it started, in ISO 8601. */
  date: string;
  host?: string;
  hostVersion?: string;
  model?: string;
  /** The commit that it started from. */
  commit: string;
  /** Each layer that could only be approximated, and how. */
  approximations: string[];
  /** The agent's time. */
  agentMs: number;
  /** rulehold's own time: the checkout, the arm's set-up and its scoring. */
  overheadMs: number;
  turns: number;
  costUsd?: number;
  tokens?: { input: number; output: number };
  /** Files beside the records. */
  transcript: string;
  diff: string;
  /** Absent if the run is void or `scoreError` is set. */
  score?: Score;
  scoreError?: string;
}
