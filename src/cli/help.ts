import type { HelpConfiguration } from 'commander';
import { firstExampleOf } from './command.ts';

/** Lists each command by its bare name, with an example below its summary. */
export const HELP: HelpConfiguration = {
  showGlobalOptions: true,
  subcommandTerm: (command) => command.name(),
  subcommandDescription(command) {
    const example = firstExampleOf(command);
    return example === undefined ? command.description() : `${command.description()}\n$ rulehold ${example}`;
  },
};
