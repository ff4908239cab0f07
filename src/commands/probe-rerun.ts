import { keyOf, type Measurement, recordFileOf } from '../measure/probe/record.ts';
import { RuleholdError } from '../system/errors.ts';
import { projectRootOf } from '../system/repository.ts';
import { designToRepeat } from './probe-design.ts';
import { measure, type Probed } from './probe-measure.ts';
import { agentFor } from './run-agent.ts';
import type { RunOptions } from './run-experiment.ts';
import { say, type Session } from './session.ts';

export interface RerunOptions extends RunOptions {
  /** Whether `--runs` was given. If not, a repeat has as many as before. */
  choseRuns: boolean;
}

export async function repeatAll(
  session: Session,
  recorded: readonly Measurement[],
  options: RerunOptions,
): Promise<Probed[]> {
  const chosen = recorded.filter(({ agent }) => options.host === undefined || agent.host === options.host);
  if (chosen.length === 0) {
    throw new RuleholdError(`It holds no measurement${options.host ? ' for that host' : ''} to repeat.`, {
      file: recordFileOf(projectRootOf(session.machine)),
      remedy: 'Run `rulehold probe` first.',
    });
  }
  const probed: Probed[] = [];
  for (const earlier of chosen) {
    // The record is a file of the repository, which anyone may have edited. It never gets to choose what is run.
    if (earlier.agent.command !== options.command) {
      const how =
        earlier.agent.command === undefined
          ? 'without --command'
          : `with --command ${JSON.stringify(earlier.agent.command)}`;
      say(session, `Skipping a measurement of ${earlier.date}. To repeat it, run this ${how}.`);
      continue;
    }
    const agent = agentFor(session, { ...options, ...earlier.agent, model: options.model ?? earlier.agent.model });
    const design = designToRepeat(session, agent, earlier);
    const own = {
      runs: options.choseRuns ? options.runs : earlier.runs,
      out: options.out && chosen.length > 1 ? `${options.out}/${keyOf(earlier)}` : options.out,
    };
    if (design) probed.push(await measure(session, agent, design, { ...options, ...own }, earlier));
  }
  if (probed.length === 0) throw new RuleholdError('Nothing could be repeated.');
  return probed;
}
