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
