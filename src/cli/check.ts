import { Option } from 'commander';
import type { CheckOptions } from '../commands/check.ts';
import {
  addCommand,
  contextOption,
  type Declare,
  dryRunOption,
  formatOption,
  hostOption,
  repeatable,
  repoOnlyOption,
  yesOption,
} from './command.ts';

export const declareCheck: Declare = (program, run) => {
  const command = addCommand(program, 'check', 'find rules that clash, never load, or cannot be enforced', [
    'check',
    'check --repo-only --format sarif',
    'check --explain conflict',
  ])
    .addOption(hostOption())
    .addOption(contextOption())
    .addOption(repoOnlyOption())
    .addOption(formatOption('sarif', 'github'))
    .option('--all', 'print every finding, not only the first few of each check')
    .option('--only <check>', 'run just this check, even if it is off (repeatable)', repeatable)
    .addOption(
      new Option('--fail-on <severity>', 'the lowest severity that exits 1')
        .choices(['error', 'warning', 'note'])
        .default('warning'),
    )
    .addOption(
      new Option('--update-baseline', "accept today's findings, so that only new ones count").conflicts([
        'only',
        'fix',
      ]),
    )
    .option('--no-baseline', 'report the findings in the baseline too')
    .option('--fix', 'mend what can be mended without a change of meaning')
    .option('--deep', 'also ask your own agent about the pairs that stay open; spends tokens')
    .addOption(dryRunOption())
    .addOption(yesOption())
    .option('--list', 'list the checks')
    .option('--explain <check>', 'say what a check finds and why, with examples')
    .action((options: CheckOptions & { explain?: string; list?: boolean }) =>
      run(command, async (session) => {
        const { check, explainCheck, listChecks } = await import('../commands/check.ts');
        if (options.explain !== undefined) return explainCheck(session, options.explain);
        return options.list ? listChecks(session) : check(session, options);
      }),
    );
};
