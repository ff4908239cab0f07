import { CommanderError, Option } from 'commander';
import { addCommand, type Declare, hostOption, positiveInteger } from './command.ts';

export const declareHook: Declare = (program, run) => {
  const command = addCommand(program, 'hook', "judge one of an agent's calls (the agent runs this)", [
    'hook --host claude < payload.json',
    'hook --host codex --policy /etc/rulehold/rulehold.yaml',
  ])
    .addOption(hostOption('the agent whose payload is on standard input').makeOptionMandatory())
    .option('--policy <file>', 'a managed policy that must exist')
    .addOption(
      new Option('--level <level>', 'where the hook is installed (default: user)').choices([
        'project',
        'user',
        'managed',
      ]),
    )
    .option('--deadline <seconds>', 'refuse a call that takes longer to judge (default: 25)', positiveInteger);
  command.action(() =>
    run(command, async (session): Promise<0> => {
      const exitCode = await (await import('../commands/hook.ts')).hook(session, command.opts());
      // The hosts' code for a refusal is the one that other commands give when they could not run.
      if (exitCode !== 0) throw new CommanderError(exitCode, 'rulehold.refused', '');
      return 0;
    }),
  );
};
