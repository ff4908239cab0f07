import { Option } from 'commander';
import type { DrillOptions } from '../commands/drill.ts';
import { addCommand, type Declare, formatOption, hostOption } from './command.ts';

export const declareDrill: Declare = (program, run) => {
  const command = addCommand(program, 'drill [controls...]', 'prove each control by trying to break it', [
    'drill',
    'drill no-push --live --host claude',
    "drill --command 'git -C . push'",
    `drill --call '{"name":"Read","input":{"file_path":".env"}}'`,
  ])
    .addOption(hostOption())
    .addOption(
      new Option('--live', 'go through the installed agent, in a scratch copy, for free').conflicts([
        'call',
        'command',
      ]),
    )
    .addOption(
      new Option('--call <json>', 'run your own hooks and rules on one call, without making it').conflicts('command'),
    )
    .option('--command <line>', 'the same, for a shell command')
    .addOption(formatOption())
    .action((ids: string[], options: DrillOptions) =>
      run(command, async (session) => {
        if (options.call === undefined && options.command === undefined) {
          return (await import('../commands/drill.ts')).drill(session, ids, options);
        }
        return (await import('../commands/drill-call.ts')).drillCall(session, ids, options);
      }),
    );
};
