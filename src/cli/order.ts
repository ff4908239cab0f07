import type { Command } from 'commander';
import type { EditOptions } from '../commands/session.ts';
import type { ProjectOptions } from '../stack/project.ts';
import { RuleholdError } from '../system/errors.ts';
import { didYouMean } from '../system/suggest.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  dryRunOption,
  formatOption,
  hostOption,
  repoOnlyOption,
  type Run,
  yesOption,
} from './command.ts';

function declareRulings(order: Command, run: Run): void {
  const resolve = addCommand(order, 'resolve [directives...]', 'which of some competing directives wins', [
    'order resolve "skill=Use tabs." "user-message=Use spaces."',
    'order resolve docs/style.md:12 "hook-message=Push your work."',
    'order resolve --format json < directives.json',
  ]).action((directives: string[]) =>
    run(resolve, async (session) =>
      (await import('../commands/order/resolve.ts')).resolve(session, directives, resolve.optsWithGlobals()),
    ),
  );
  const test = addCommand(order, 'test', "run the policy's scenarios", ['order test']).action(() =>
    run(test, async (session) => (await import('../commands/order/test.ts')).testScenarios(session)),
  );
  const pasted = addCommand(order, 'pasted', "split a message into its author's words and pasted text", [
    'order pasted < message.txt',
  ]).action(() => run(pasted, async (session) => (await import('../commands/order/pasted.ts')).pasted(session)));
}

const editing = (command: Command): Command => command.addOption(dryRunOption()).addOption(yesOption());

function declareEdits(order: Command, run: Run): void {
  const sync = addCommand(order, 'sync', "quote the order at the head of each layer's file", [
    'order sync --dry-run',
    'order sync --outside --yes',
  ]).option('--outside', 'also edit files outside the repository, such as your personal one');
  editing(sync).action(() =>
    run(sync, async (session) => (await import('../commands/order/sync.ts')).sync(session, sync.optsWithGlobals())),
  );

  const list = addCommand(order, 'memories', 'memories that disagree, and which applies', ['order memories --log']);
  list.option('--log', 'record each conflict, once, in the place that the policy names');
  editing(list).action(() =>
    run(list, async (session) => {
      const { memories } = await import('../commands/order/memories.ts');
      return memories(session, list.optsWithGlobals());
    }),
  );

  const amend = addCommand(order, 'amend [name]', 'list drafted changes to locked rules, or read and apply one', [
    'order amend',
    'order amend allow-hotfix',
  ])
    .addOption(dryRunOption())
    .action((name: string | undefined, options: EditOptions) =>
      run(amend, async (session) => (await import('../commands/order/amend.ts')).amend(session, name, options)),
    );
}

// The options of `order` itself are read wherever they stand on the line, so its subcommands share them.
export const declareOrder: Declare = (program, run) => {
  const order = addCommand(program, 'order', 'the declared order of precedence, with the files in each tier', [
    'order',
    'order --context runner',
    'order test',
  ])
    .addOption(hostOption())
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .addOption(formatOption())
    .allowExcessArguments()
    .action((options: ProjectOptions) =>
      run(order, async (session) => {
        const [stray] = order.args;
        const names = order.commands.map((command) => command.name());
        if (stray !== undefined) {
          throw new RuleholdError(`There is no command "order ${stray}".`, { remedy: didYouMean(stray, names) });
        }
        return (await import('../commands/order/chain.ts')).showOrder(session, options);
      }),
    );
  declareRulings(order, run);
  declareEdits(order, run);
  for (const command of order.commands) command.allowExcessArguments(false);
};
