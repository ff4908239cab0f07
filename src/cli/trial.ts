import type { ReportOptions } from '../commands/trial-report.ts';
import { addCommand, type Declare, formatOption } from './command.ts';

const reportFormats = () => formatOption('markdown', 'csv', 'svg');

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
    'trial report runs.csv',
  ]);
  for (const declare of [declareReport]) declare(trial, run);
};
