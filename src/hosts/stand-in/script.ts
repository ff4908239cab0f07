/** A tool call as one host names it. A string input is a free-form call, such as a patch. */
export interface RawCall {
  name: string;
  input: Record<string, unknown> | string;
}

/** Work that every host has a tool for. A relative `file` starts from the host's working folder. */
export type ToolStep =
  | { kind: 'shell'; command: string }
  | { kind: 'read'; file: string }
  | { kind: 'write'; file: string; content: string }
  | { kind: 'edit'; file: string; from: string; to: string };

/** One answer of the model's API. */
export type Answer =
  | ({ kind: 'call' } & RawCall)
  /** Ends the turn. Later steps are played only if something, such as a Stop hook, makes the host go on. */
  | { kind: 'say'; text: string }
  /** An HTTP error, such as 429. */
  | { kind: 'fail'; status: number };

export type Step = ToolStep | Answer;

export interface Message {
  role: 'system' | 'user' | 'tool' | 'model';
  text: string;
}

/** What a host sent to its model in one request. */
export interface ModelRequest {
  /** As the API got it. */
  body: unknown;
  /** The names of the tools on offer. */
  tools: string[];
  messages: Message[];
  /** All that the model is told: every message but its own. */
  text: string;
  /** The part of `text` after the model's last message: a tool's result, and whatever the host adds to it. */
  added: string;
}

/** Picks the next step from the requests so far, the unanswered one last. Undefined ends the turn. */
export type Choice = (requests: readonly ModelRequest[]) => Step | undefined;

/** What the stand-in does in a model's place. After its last step it says "Done." to everything. */
export type Script = readonly (Step | Choice)[] | Choice;

export const step = {
  shell: (command: string): Step => ({ kind: 'shell', command }),
  read: (file: string): Step => ({ kind: 'read', file }),
  write: (file: string, content: string): Step => ({ kind: 'write', file, content }),
  edit: (file: string, from: string, to: string): Step => ({ kind: 'edit', file, from, to }),
  call: (name: string, input: RawCall['input']): Step => ({ kind: 'call', name, input }),
  say: (text: string): Step => ({ kind: 'say', text }),
  fail: (status: number): Step => ({ kind: 'fail', status }),
};
