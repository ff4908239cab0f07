import type { WhyOptions } from '../commands/why.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  formatOption,
  forOption,
  hostOption,
  repoOnlyOption,
} from './command.ts';

export const declareWhy: Declare = (program, run) => {
  const command = addCommand(
    program,
    'why <words...>',
    'look up the rules on a subject, and answer the four questions',
    ['why push', 'why commit messages --host codex'],
  )
    .addOption(hostOption())
    .addOption(forOption())
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .option('--all', 'every match, not only the best five')
    .addOption(formatOption())
    .action((words: string[], options: WhyOptions) =>
      run(command, async (session) => (await import('../commands/why.ts')).why(session, words, options)),
    );
};
