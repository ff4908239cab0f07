import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ExitCode, Session } from '../commands/session.ts';

/** Runs a command's work with a session made from the common options, and records its exit code. */
export type Run = (command: Command, work: (session: Session) => ExitCode | Promise<ExitCode>) => Promise<void>;

/** Declares one command. It imports its work lazily, so that each command loads only what it uses. */
export type Declare = (program: Command, run: Run) => void;

const firstExamples = new WeakMap<Command, string>();

export const firstExampleOf = (command: Command): string | undefined => firstExamples.get(command);

/** Adds a command with its one-line summary and the examples that end its help, written without "rulehold". */
export function addCommand(parent: Command, usage: string, summary: string, examples: [string, ...string[]]): Command {
  const lines = examples.map((example) => `  rulehold ${example}`);
  const command = parent.command(usage).description(summary);
  firstExamples.set(command, examples[0]);
  return command.addHelpText('after', ['', 'Examples:', ...lines].join('\n'));
}

export const formatOption = (...more: string[]): Option =>
  new Option('--format <format>', 'how to print the report').choices(['text', 'json', ...more]).default('text');

export const hostOption = (description = 'the agent to answer for (default: those in use)'): Option =>
  new Option('--host <host>', description);

export const contextOption = (): Option =>
  new Option('--context <name>', 'preview a context, such as runner, instead of detecting it');

export const yesOption = (): Option => new Option('-y, --yes', 'go ahead without asking');

export const dryRunOption = (description = 'show the changes and write nothing'): Option =>
  new Option('--dry-run', description);

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}

export const repoOnlyOption = (): Option =>
  new Option('--repo-only', 'leave out personal and managed files, as a fresh clone would');

export const forOption = (): Option =>
  new Option('--for <file>', 'also what reading this file adds (repeatable)').argParser(repeatable);
