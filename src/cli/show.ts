import { Option } from 'commander';
import type { ShowOptions } from '../commands/show.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  formatOption,
  forOption,
  hostOption,
  repoOnlyOption,
} from './command.ts';

const VIEWS = ['text', 'rules', 'table', 'resolved'];
const view = (name: string, description: string): Option =>
  new Option(`--${name}`, description).conflicts(VIEWS.filter((other) => other !== name));

export const declareShow: Declare = (program, run) => {
  const command = addCommand(program, 'show', 'what an agent is sent, and what did not load (the default)', [
    'show',
    'show --for src/app.ts --text',
    'show --table',
  ])
    .addOption(hostOption())
    .addOption(forOption())
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .addOption(view('text', 'the text itself, in the order sent'))
    .addOption(view('rules', 'each rule with its place, and whether it is enforced'))
    .addOption(view('table', 'which file reaches which agent, for every agent'))
    .addOption(view('resolved', 'the text without the instructions that lose by the declared order'))
    .option('--all', 'list everything, however long')
    .addOption(formatOption())
    .action((options: ShowOptions) =>
      run(command, async (session) => (await import('../commands/show.ts')).show(session, options)),
    );
};
