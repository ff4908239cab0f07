import path from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { UiOptions } from '../commands/ui.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  formatOption,
  hostOption,
  positiveInteger,
  repoOnlyOption,
} from './command.ts';

const HIGHEST_PORT = 65_535;

function portNumber(value: string): number {
  const port = positiveInteger(value);
  if (port > HIGHEST_PORT) throw new InvalidArgumentError(`The highest port is ${HIGHEST_PORT}.`);
  return port;
}

export const declareUi: Declare = (program, run) => {
  const command = addCommand(program, 'ui', 'the whole stack as a page in your browser', [
    'ui',
    'ui --repo-only --out rules.html',
  ])
    .addOption(hostOption('the agent to open on, even one that is not in use'))
    .option('--for <file>', 'the file being worked on, to open on')
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .option('--out <file>', 'write the page as one offline HTML file instead')
    .addOption(new Option('--port <number>', 'the port (default: a free one)').argParser(portNumber).conflicts('out'))
    .option('--no-open', 'print the address and open no browser')
    .addOption(formatOption())
    .action((options: UiOptions) => {
      // The example's folder is removed afterwards, so a file goes where the command was typed.
      const out = command.optsWithGlobals()['example'] && options.out ? path.resolve(options.out) : options.out;
      return run(command, async (session) => (await import('../commands/ui.ts')).ui(session, { ...options, out }));
    });
};
