import path from 'node:path';
import { CommanderError } from 'commander';
import picocolors from 'picocolors';
import type { Session, Streams } from '../commands/session.ts';
import { printable, printableLine } from '../report/terminal.ts';
import { codeOf, describeError, RuleholdError } from '../system/errors.ts';
import { displayPath, type Env, openMachine } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import type { Run } from './command.ts';
import { HELP } from './help.ts';
import { buildProgram, withDefaultCommand } from './program.ts';

export interface Invocation {
  args: readonly string[];
  cwd: string;
  env: Env;
  streams: Streams;
}

const COULD_NOT_RUN = 2;
const USUAL_WIDTH = 80;
const WIDEST = 120;

function wantsColor({ env, streams }: Invocation): boolean {
  if (env['NO_COLOR']) return false;
  if (env['FORCE_COLOR']) return env['FORCE_COLOR'] !== '0';
  return streams.columns !== undefined && env['TERM'] !== 'dumb';
}

interface CommonOptions {
  C?: string;
  example?: boolean;
  format?: string;
}

function openSession(invocation: Invocation, { C: folder = '.', format = 'text' }: CommonOptions): Session {
  const { cwd, env, streams } = invocation;
  const machine = openMachine(path.resolve(cwd, folder), env);
  const root = projectRootOf(machine);
  const showPath = (file: string) => displayPath(machine, root, file);
  const style = {
    colors: picocolors.createColors(wantsColor(invocation)),
    width: Math.min(streams.columns || USUAL_WIDTH, WIDEST),
    path: (file: string) => printableLine(showPath(file)),
  };
  return { machine, streams, style, format, showPath };
}

function explain(error: unknown, session: Session | undefined): string {
  const isExpected = error instanceof RuleholdError || /^E[A-Z]+$/.test(codeOf(error) ?? '');
  if (isExpected || !(error instanceof Error)) return describeError(error, session?.showPath);
  return `This is a bug in rulehold.\n${error.stack}`;
}

/** Runs one command line and returns its exit code. */
export async function main(invocation: Invocation): Promise<number> {
  const { args, streams } = invocation;
  let exitCode = 0;
  let session: Session | undefined;
  const run: Run = async (command, work) => {
    const options = command.optsWithGlobals<CommonOptions>();
    const workAt = async (place: Pick<Invocation, 'cwd' | 'env'>) => {
      session = openSession({ ...invocation, ...place }, options);
      exitCode = await work(session);
    };
    await (options.example
      ? (await import('../commands/example.ts')).inExample(invocation, workAt)
      : workAt(invocation));
  };
  const output = { writeOut: streams.out, writeErr: (text: string) => streams.err(printable(text)) };
  try {
    const program = buildProgram((root) => root.exitOverride().configureOutput(output).configureHelp(HELP), run);
    await program.parseAsync(withDefaultCommand(args), { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    streams.err(`rulehold: ${printable(explain(error, session))}\n`);
    return COULD_NOT_RUN;
  }
}
