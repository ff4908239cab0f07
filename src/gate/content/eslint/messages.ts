import type { TextFinding } from '../finding.ts';

/** The server's one argument, as JSON. */
export interface ServerPlace {
  /** The folder of the ESLint configuration. */
  folder: string;
  address: string;
  /** Says which server runs where. The server exits if it is deleted. */
  record: string;
  idleMs: number;
}

export interface LintRequest {
  files: string[];
  /** Null stands for "no such file". */
  texts: [file: string, text: string | null][];
  ignoreSuppressions: boolean;
  timeoutMs: number;
}

export type LintReply = { findings: TextFinding[] } | { failure: string };

/** `outdated`: the configuration or a package has changed, and only a new thread can load it afresh. */
export type WorkerReply = LintReply | 'outdated';

// Both ends are the same build, since the address depends on it. A connection carries one line of JSON each way.
export const encode = (message: LintRequest | LintReply | 'stop'): string => `${JSON.stringify(message)}\n`;

export function onMessage<Message>(
  socket: NodeJS.ReadableStream,
  receive: (message: Message | undefined) => void,
): void {
  const chunks: string[] = [];
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    chunks.push(chunk);
    if (!chunk.endsWith('\n')) return;
    let message: Message | undefined;
    try {
      message = JSON.parse(chunks.splice(0).join(''));
    } catch {
      // The receiver treats it as no message.
    }
    receive(message);
  });
}
