import type { Streams } from '../../commands/session.ts';
import { codeOf } from '../../system/errors.ts';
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

const streams: Streams = {
  out: (text) => void stdout.write(text),
  err: (text) => void process.stderr.write(text),
  readInput: async () => (await import('node:stream/consumers')).buffer(process.stdin),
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
