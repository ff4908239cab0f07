import type { TrialInitOptions } from '../commands/trial-init.ts';
import type { ReportOptions } from '../commands/trial-report.ts';
import type { TrialRunOptions } from '../commands/trial-run.ts';
import { addCommand, type Declare, dryRunOption, formatOption, yesOption } from './command.ts';
import { addRunOptions } from './run-options.ts';

const reportFormats = () => formatOption('markdown', 'csv', 'svg');

const names = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(',').map((name) => name.trim()),
];

const declareInit: Declare = (trial, run) => {
  const command = addCommand(trial, 'init', 'start a fixture in this repository, or lay out the sample', [
    'trial init unchecked-cast',
    'trial init --sample bikes',
  ])
    .argument('[fixture]', "the new fixture's name", 'first')
    .option('--sample <dir>', 'make the sample repository, with seven fixtures, in a new folder')
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action((name: string, options: TrialInitOptions) =>
      run(command, async (session) => (await import('../commands/trial-init.ts')).trialInit(session, name, options)),
    );
};

const declareValidate: Declare = (trial, run) => {
  const command = addCommand(trial, 'validate [fixture...]', 'prove by five checks that each fixture can measure', [
    'trial validate',
    'trial validate system-time',
  ])
    .addOption(formatOption())
    .action((fixtures: string[]) =>
      run(command, async (session) => (await import('../commands/trial-validate.ts')).trialValidate(session, fixtures)),
    );
};

const declareRun: Declare = (trial, run) => {
  const command = addCommand(trial, 'run [fixture...]', 'give the agent each task in each arm, and count the copies', [
    'trial run --dry-run --runs 1',
    'trial run --arms none,docs,gate --max-cost 10',
    'trial run system-time --runs 20',
  ])
    .option('--arms <names>', 'of none, docs, gate, lint-after, seed-free and your own (default: all)', names)
    .addOption(reportFormats())
    .action((fixtures: string[], options: TrialRunOptions) =>
      run(command, async (session) => (await import('../commands/trial-run.ts')).trialRun(session, fixtures, options)),
    );
  addRunOptions(command, 5);
};

const declareReport: Declare = (trial, run) => {
  const command = addCommand(
    trial,
    'report [source...]',
    'give the statistics of the last trial, of records or of a CSV',
    [
      'trial report',
      'trial report shards/ --format svg > intervals.svg',
      'trial report runs.csv --outcome any_finding',
    ],
  )
    .option('--outcome <column>', 'what to count: copied, any_finding, or a column of the CSV', 'copied')
    .option('--finished-only', "set aside a CSV's rows that changed nothing or do not compile")
    .addOption(reportFormats())
    .action((sources: string[], options: ReportOptions) =>
      run(command, async (session) =>
        (await import('../commands/trial-report.ts')).trialReport(session, sources, options),
      ),
    );
};

export const declareTrial: Declare = (program, run) => {
  const trial = addCommand(program, 'trial', 'measure what agents copy, and what stops them', [
    'trial init --sample bikes',
    'trial validate',
    'trial run --dry-run --runs 1',
    'trial report runs.csv',
  ]);
  for (const declare of [declareInit, declareValidate, declareRun, declareReport]) declare(trial, run);
};
