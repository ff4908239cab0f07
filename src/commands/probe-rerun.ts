import path from 'node:path';
import { recordFileOf } from '../measure/probe/record-file.ts';
import { keyOf, type Measurement } from '../measure/probe/record.ts';
import { RuleholdError } from '../system/errors.ts';
import { projectRootOf } from '../system/repository.ts';
import { sum } from '../system/values.ts';
import { designToRepeat } from './probe-design.ts';
import { measure, type Probed } from './probe-measure.ts';
import { agentFor } from './run-agent.ts';
import type { RunOptions } from './run-experiment.ts';
import { say, type Session } from './session.ts';

export interface RerunOptions extends RunOptions {
  /** Whether `--runs` was given. If not, a repeat has as many as before. */
  choseRuns: boolean;
}

function repeatOf(session: Session, earlier: Measurement, options: RunOptions) {
  const { host, command, model } = earlier.agent;
  // The record is a file of the repository, which anyone may have edited. It never gets to choose what is run.
  if (command !== options.command) {
    const how = command === undefined ? 'without --command' : `with --command ${JSON.stringify(command)}`;
    say(session, `Skipping a measurement of ${earlier.date}. To repeat it, run this ${how}.`);
    return undefined;
  }
  const agent = agentFor(session, { ...options, host, model: options.model ?? model });
  const design = designToRepeat(session, agent, earlier);
  return design && { agent, design, earlier };
}

/** The caps hold for all the repeats together. */
function capsLeft({ maxCost, maxTokens }: RunOptions, probed: readonly Probed[]) {
  const less = (cap: number | undefined, meter: 'costUsd' | 'tokens') =>
    cap && Math.max(0, cap - sum(probed.map(({ findings }) => findings.source[meter])));
  return { maxCost: less(maxCost, 'costUsd'), maxTokens: less(maxTokens, 'tokens') };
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
  // All are designed first, so that a fault in the last is found before the first has spent anything.
  const repeats = chosen.flatMap((earlier) => repeatOf(session, earlier, options) ?? []);
  if (repeats.length === 0) throw new RuleholdError('Nothing could be repeated.');
  const probed: Probed[] = [];
  for (const { agent, design, earlier } of repeats) {
    const own = {
      ...capsLeft(options, probed),
      runs: options.choseRuns ? options.runs : earlier.runs,
      out: options.out && chosen.length > 1 ? path.join(options.out, keyOf(earlier)) : options.out,
    };
    probed.push(await measure(session, agent, design, { ...options, ...own }, earlier));
  }
  return probed;
}
