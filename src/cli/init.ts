import { Option } from 'commander';
import type { InitOptions } from '../commands/init.ts';
import { PRESETS } from '../policy/init/presets.ts';
import { addCommand, type Declare, dryRunOption, formatOption, hostOption, yesOption } from './command.ts';

export const declareInit: Declare = (program, run) => {
  const command = addCommand(program, 'init', 'start or extend rulehold.yaml, with controls for your rules', [
    'init --dry-run',
    'init --preset team',
  ])
    .addOption(new Option('--preset <name>', 'also add an order of precedence').choices(Object.keys(PRESETS)))
    .addOption(hostOption('read only the rules that this agent is sent'))
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action((options: InitOptions) =>
      run(command, async (session) => (await import('../commands/init.ts')).init(session, options)),
    );
};
