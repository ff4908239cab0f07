import { Option } from 'commander';
import type { MoveOptions } from '../commands/move.ts';
import { addCommand, type Declare, dryRunOption, formatOption, hostOption, yesOption } from './command.ts';

export const declareMove: Declare = (program, run) => {
  const command = addCommand(program, 'move [file:line]', 'put a rule where it belongs, or retire it', [
    'move docs/rules.md:12 --to web',
    'move docs/rules.md:12 --delete',
    'move --undo',
  ])
    .addOption(new Option('--to <place>', 'project, user, or a folder').conflicts(['delete', 'undo']))
    .addOption(new Option('--delete', 'remove the rule').conflicts('undo'))
    .option('--undo', 'take back the last move in this repository')
    .addOption(hostOption())
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action((place: string | undefined, options: MoveOptions) =>
      run(command, async (session) => (await import('../commands/move.ts')).move(session, place, options)),
    );
};
