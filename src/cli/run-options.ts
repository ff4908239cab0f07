import { type Command, InvalidArgumentError } from 'commander';
import type { Shard } from '../measure/runner/plan.ts';
import { dryRunOption, hostOption, positiveInteger, yesOption } from './command.ts';

export const upTo =
  (most: number) =>
  (value: string): number => {
    if (positiveInteger(value) > most) throw new InvalidArgumentError(`The most is ${most}.`);
    return Number(value);
  };

function dollars(value: string): number {
  const amount = Number(value.replace(/^\$/, ''));
  if (!(amount > 0 && Number.isFinite(amount))) throw new InvalidArgumentError('Give an amount above 0, such as 2.50.');
  return amount;
}

function shard(value: string): Shard {
  const [index = 0, count = 0] = /^\d{1,5}\/\d{1,5}$/.test(value) ? value.split('/').map(Number) : [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Give i/n with i from 1 to n, such as 2/4.');
  return { index, count };
}

/** The flags of every command that runs an agent many times. Their values are `RunOptions`. */
export const addRunOptions = (command: Command, usualRuns: number): Command =>
  command
    .optionsGroup('Running the agent:')
    .addOption(hostOption('the agent to run (default: the first in use that is installed)'))
    .option('--command <template>', 'run any other agent, such as "my-agent --yes {prompt}"')
    .option('--model <model>', "the model to ask for (default: the agent's own choice)")
    .option('--runs <count>', 'runs for each arm', upTo(10_000), usualRuns)
    .option('--parallel <count>', 'runs at a time', upTo(64), 2)
    .option('--timeout <seconds>', 'when to stop a run', positiveInteger, 600)
    .option('--max-cost <dollars>', 'start no run that would take the spending past this', dollars)
    .option('--max-tokens <count>', 'the same, for an agent that reports no price', positiveInteger)
    .option('--out <dir>', "where the records go (default: rulehold's state folder)")
    .option('--shard <i/n>', 'make only this share of the runs', shard)
    .addOption(dryRunOption("rehearse for free, with a script in the model's place"))
    .addOption(yesOption());
