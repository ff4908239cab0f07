import { Option } from 'commander';
import type { AuditOptions } from '../commands/audit.ts';
import { addCommand, type Declare, formatOption, hostOption, positiveInteger } from './command.ts';

export const declareAudit: Declare = (program, run) => {
  const command = addCommand(program, 'audit [transcripts...]', 'see how rules and hooks fared in past sessions', [
    'audit',
    'audit --since 7d --context runner',
    'audit --all --format json',
    'audit runs/session.jsonl',
  ])
    .option('--all', "take every repository's sessions, not only this one's")
    .option('--since <time>', 'start at a date, or this long ago: 2026-03-01, 12h, 7d')
    .option('--until <time>', 'end at a date, or this long ago')
    .addOption(hostOption("read only this agent's transcripts"))
    .option('--context <name>', 'the context that the sessions ran in, such as runner')
    .addOption(
      new Option('--cases <count>', 'how many to show for each cause (default: 3; in JSON, 100)').argParser(
        positiveInteger,
      ),
    )
    .option('--offline', 'ask no remote about the pushes that were left to someone else')
    .addOption(formatOption())
    .action((files: string[], options: AuditOptions) =>
      run(command, async (session) => (await import('../commands/audit.ts')).audit(session, files, options)),
    );
};
