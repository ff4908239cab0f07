import type { TrustOptions } from '../commands/trust.ts';
import type { Range } from '../gate/changes/since.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  dryRunOption,
  formatOption,
  positiveInteger,
  repoOnlyOption,
  yesOption,
} from './command.ts';

const declareTrust: Declare = (program, run) => {
  const command = addCommand(program, 'trust', "let your own hook run this repository's linter", [
    'trust',
    'trust --revoke',
    'trust --list',
  ])
    .option('--revoke', 'stop trusting this repository')
    .option('--list', 'list the trusted repositories')
    .addOption(dryRunOption('say what would change and write nothing'))
    .addOption(yesOption())
    .addOption(formatOption())
    .action((options: TrustOptions) =>
      run(command, async (session) => (await import('../commands/trust.ts')).trust(session, options)),
    );
};

export const declareEnforce: Declare = (program, run) => {
  const command = addCommand(program, 'enforce', 'judge a diff by the controls, in CI or before a commit', [
    'enforce --since origin/main',
    'enforce --since origin/main --format github',
    'enforce --staged',
  ])
    .option('--since <revision>', 'the base, whose controls apply (default: HEAD)')
    .option('--staged', 'judge what is staged, not the working tree')
    .option('--timeout <seconds>', 'how long the linters may take in all', positiveInteger, 600)
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .addOption(formatOption('github'))
    .action((options: Range & { timeout: number }) =>
      run(command, async (session) => (await import('../commands/enforce.ts')).enforce(session, options)),
    );
  declareTrust(program, run);
};
