import type { VerifyOptions } from '../commands/verify.ts';
import { addCommand, type Declare, formatOption, forOption, hostOption, yesOption } from './command.ts';

export const declareVerify: Declare = (program, run) => {
  const command = addCommand(program, 'verify', 'check `show` against your installed agent, for free', [
    'verify',
    'verify --host claude --for src/app.ts',
  ])
    .addOption(hostOption('the agent to start (default: those in use and installed)'))
    .addOption(forOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action((options: VerifyOptions) =>
      run(command, async (session) => (await import('../commands/verify.ts')).verify(session, options)),
    );
};
