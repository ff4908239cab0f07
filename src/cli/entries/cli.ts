import type { Streams } from '../../commands/session.ts';
import { codeOf, RuleholdError } from '../../system/errors.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../system/file-system.ts';
import { main } from '../main.ts';

const { stdout } = process;

async function ask(question: string): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await prompt.question(question);
  } catch {
    // Ctrl-C or Ctrl-D at the prompt is a "no".
    return '';
  } finally {
    prompt.close();
  }
}

async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new RuleholdError(`The input ${TOO_LARGE.why}.`);
  }
  return Buffer.concat(chunks);
}

const streams: Streams = {
  out: (text) => void stdout.write(text),
  err: (text) => void process.stderr.write(text),
  readInput,
  get ask() {
    return process.stdin.isTTY ? ask : undefined;
  },
  get isErrTerminal() {
    return process.stderr.isTTY;
  },
  columns: stdout.isTTY ? stdout.columns : undefined,
};

// A reader such as `head` may leave early. The command still finishes its work and keeps its exit code.
stdout.on('error', (error) => {
  if (codeOf(error) === 'EPIPE') return;
  streams.err(`rulehold: The output could not be written (${error.message}).\n`);
  process.exit(2);
});
process.stderr.on('error', () => undefined);

void main({ args: process.argv.slice(2), cwd: process.cwd(), env: process.env, streams }).then((exitCode) => {
  process.exitCode = exitCode;
});
