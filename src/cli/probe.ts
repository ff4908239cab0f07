import { type Command, Option } from 'commander';
import type { ProbeOptions } from '../commands/probe.ts';
import { addCommand, type Declare, formatOption, repeatable } from './command.ts';
import { HELP } from './help.ts';
import { addRunOptions, upTo } from './run-options.ts';

const DESIGN = ['from', 'detect', 'prompt', 'context', 'control', 'conflict', 'padding'];

const FOR_REPORT = /--no-record|--format|--yes|^-C/;

const optionsOf = (command: Command): ProbeOptions => ({
  ...command.opts<ProbeOptions>(),
  choseRuns: command.getOptionValueSource('runs') === 'cli',
});

export const declareProbe: Declare = (program, run) => {
  const command = addCommand(program, 'probe', 'measure which layer wins, or how often a rule is followed', [
    'probe --dry-run',
    'probe --runs 20 --max-cost 5',
    'probe --from AGENTS.md:12 --prompt "Test it" --detect "file:*_t.py"',
    'probe --rerun',
  ])
    .option('--from <file:line>', 'measure a rule of your own; twice for a conflict', repeatable)
    .option('--prompt <task>', 'a task that puts the rule to the test')
    .option(
      '--detect <kind:pattern>',
      'how to tell that it was followed, one for each --from: regex, file, commit, command, reply or width, with no- in front for a ban',
      repeatable,
    )
    .option('--context <name>', "include the text that this context injects, such as a runner's")
    .option('--control', 'also run with the rule taken out')
    .addOption(
      new Option('--conflict', 'measure what the agent does when a hook orders what a rule forbids').conflicts([
        'from',
        'sentOnly',
      ]),
    )
    .option('--padding <lines>', 'also run with this many lines of filler', upTo(10_000))
    .addOption(new Option('--rerun', 'repeat the recorded probes, and say what shifted').conflicts(DESIGN))
    .addOption(new Option('--sent-only', 'only see which of the rules are sent, for free').conflicts('rerun'))
    .option('--no-record', 'do not write docs/agent-precedence.md')
    .addOption(formatOption())
    .action(() =>
      run(command, async (session) => (await import('../commands/probe.ts')).probe(session, optionsOf(command))),
    );
  addRunOptions(command, 10);

  // Commander gives a subcommand all of its parent's options, and few of these mean anything to a report.
  const shownForReport = [...command.options, ...program.options].filter(({ flags }) => FOR_REPORT.test(flags));
  const merge = addCommand(command, 'report <dir...>', 'add up the records of a probe or of its shards', [
    'probe report shards/',
    'probe report shard-1 shard-2 --no-record --format json',
  ])
    .configureHelp({ ...HELP, visibleGlobalOptions: () => shownForReport })
    .action((folders: string[]) =>
      run(merge, async (session) =>
        (await import('../commands/probe.ts')).probeReport(session, folders, optionsOf(command)),
      ),
    );
};
