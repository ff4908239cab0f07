import { type Command, InvalidArgumentError, Option } from 'commander';
import type { InstallOptions } from '../commands/install.ts';
import { addCommand, type Declare, dryRunOption, formatOption, hostOption, repeatable, yesOption } from './command.ts';

const withCommonOptions = (command: Command, hosts: string): Command =>
  command
    .addOption(hostOption(`the agent (repeatable; default: ${hosts})`).argParser(repeatable))
    .addOption(
      new Option('--level <level>', 'whose settings').choices(['project', 'user', 'managed']).default('project'),
    )
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addOption(formatOption());

function repositoryAddress(value: string): string {
  // It goes inside a quoted shell command, in a file that is committed.
  if (!/^[\w.:/@~+%-]+$/.test(value) || /\/\/[^/]*:[^/]*@/.test(value)) {
    throw new InvalidArgumentError('Give a git address without a password, spaces or quotes.');
  }
  return value;
}

export const declareInstall: Declare = (program, run) => {
  const install = addCommand(program, 'install', "put the gate in the agents' hooks", [
    'install',
    'install --host codex --level user',
    'install --level managed --dry-run',
  ]);
  withCommonOptions(install, 'those in use')
    .option('--policy <file>', 'the policy that a managed hook pins (default: the managed one)')
    .option('--source <url>', 'where a teammate who lacks rulehold can clone it from', repositoryAddress)
    .action((options: InstallOptions) =>
      run(install, async (session) => (await import('../commands/install.ts')).install(session, options)),
    );

  const uninstall = addCommand(program, 'uninstall', "take the gate out of the agents' hooks", [
    'uninstall',
    'uninstall --host codex --level user',
  ]);
  withCommonOptions(uninstall, 'all').action((options: InstallOptions) =>
    run(uninstall, async (session) => (await import('../commands/install.ts')).uninstall(session, options)),
  );
};
