import { type Command, Option } from 'commander';
import type { WrapOptions } from '../commands/wrap.ts';
import { addCommand, type Declare, dryRunOption, formatOption, hostOption, repeatable, yesOption } from './command.ts';

const withCommonOptions = (command: Command, hosts: string): Command =>
  command
    .addOption(hostOption(`the agent (repeatable; default: ${hosts})`).argParser(repeatable))
    .addOption(new Option('--level <level>', 'whose settings (default: both)').choices(['project', 'user']))
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addOption(formatOption());

export const declareWrap: Declare = (program, run) => {
  const wrap = addCommand(program, 'wrap', "put hooks' messages behind the gate and the order", [
    'wrap --dry-run',
    'wrap --host claude --level user',
  ]);
  withCommonOptions(wrap, 'those in use')
    .option('--all', 'also wrap hooks in which no message is found')
    .action((options: WrapOptions) =>
      run(wrap, async (session) => (await import('../commands/wrap.ts')).wrap(session, options)),
    );

  const unwrap = addCommand(program, 'unwrap', 'give wrapped hooks back to the agent', [
    'unwrap',
    'unwrap --host claude --level user',
  ]);
  withCommonOptions(unwrap, 'all').action((options: WrapOptions) =>
    run(unwrap, async (session) => (await import('../commands/wrap.ts')).unwrap(session, options)),
  );

  // Each wrapped hook starts with this.
  const wrapped = program
    .command('wrapped', { hidden: true })
    .description('Exit 0 if the gate runs this wrapped hook')
    .addOption(hostOption('the agent whose settings hold it').makeOptionMandatory())
    .requiredOption('--id <id>', 'the name that `wrap` gave it')
    .action((options: { host: string; id: string }) =>
      run(wrapped, async (session) => (await import('../commands/wrap.ts')).wrapped(session, options)),
    );
};
