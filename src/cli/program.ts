import { Command } from 'commander';
import { VERSION } from '../system/installation.ts';
import { declareAudit } from './audit.ts';
import { declareCheck } from './check.ts';
import type { Declare, Run } from './command.ts';
import { declareDrill } from './drill.ts';
import { declareEnforce } from './enforce.ts';
import { declareHook } from './hook.ts';
import { declareInit } from './init.ts';
import { declareInstall } from './install.ts';
import { declareMove } from './move.ts';
import { declareOrder } from './order.ts';
import { declareProbe } from './probe.ts';
import { declareShow } from './show.ts';
import { declareTrial } from './trial.ts';
import { declareUi } from './ui.ts';
import { declareVerify } from './verify.ts';
import { declareWhy } from './why.ts';
import { declareWrap } from './wrap.ts';

const QUESTIONS: Record<string, Declare[]> = {
  'Is a rule sent?': [declareShow, declareWhy, declareVerify, declareUi, declareMove],
  'Should it win?': [declareCheck, declareOrder, declareWrap],
  'Is it enforced?': [declareInit, declareInstall, declareHook, declareEnforce, declareDrill],
  'Is it followed?': [declareProbe, declareTrial, declareAudit],
};

const FIRST_STEPS = `
Exit codes: 0 clean, 1 findings, 2 could not run.
Run \`rulehold COMMAND --help\` for a command's options.`;

/** With no command named, `show` is meant. Commander's own default would swallow a mistyped command. */
export function withDefaultCommand(args: readonly string[]): readonly string[] {
  const first = args.find((arg, index) => arg !== '--example' && !arg.startsWith('-C') && args[index - 1] !== '-C');
  const needsNone =
    first !== undefined && (!first.startsWith('-') || ['-h', '--help', '-V', '--version'].includes(first));
  return needsNone ? args : ['show', ...args];
}

export function buildProgram(configure: (program: Command) => void, run: Run): Command {
  const program = new Command('rulehold')
    .description('For any rule given to a coding agent: is it sent, should it win, is it enforced, is it followed?')
    .version(VERSION)
    .option('-C <dir>', 'work as if started in this folder')
    .option('--example', 'work on a bundled example in a temporary folder')
    .helpCommand(false)
    .addHelpText('after', FIRST_STEPS);
  configure(program);
  for (const [question, declarations] of Object.entries(QUESTIONS)) {
    program.commandsGroup(question);
    for (const declare of declarations) declare(program, run);
  }
  return program;
}
