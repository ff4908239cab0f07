import { PROBE_SHAPES, type ProbeDesign } from '../measure/probe/design.ts';
import type { Agent } from '../model/run.ts';
import { renderProbe, renderSent } from '../report/probe/terminal.ts';
import { RuleholdError } from '../system/errors.ts';
import { designFor, type DesignOptions } from './probe-design.ts';
import { conclude, measure, type Probed, sentEvidence } from './probe-measure.ts';
import { offerRecord, recordedIn, type RecordOptions } from './probe-record.ts';
import { repeatAll, type RerunOptions } from './probe-rerun.ts';
import { agentFor } from './run-agent.ts';
import { resultsIn } from './run-experiment.ts';
import { type ExitCode, report, type Session } from './session.ts';

export interface ProbeOptions extends DesignOptions, RecordOptions, RerunOptions {
  rerun?: boolean;
}

async function finish(session: Session, probed: readonly Probed[], options: ProbeOptions): Promise<ExitCode> {
  const probes = probed.map(({ findings }) => findings);
  report(session, { probes }, (style) =>
    probes.flatMap((findings, index) => [...(index > 0 ? [''] : []), ...renderProbe(findings, style)]),
  );
  await offerRecord(session, probed, options);
  return probes.some(({ rerun }) => rerun?.shifts.some(({ shifted }) => shifted)) ? 1 : 0;
}

async function showSent(session: Session, agent: Agent, design: ProbeDesign): Promise<ExitCode> {
  const sent = await sentEvidence(session, agent, design);
  if (!sent)
    throw new RuleholdError('rulehold cannot see what a command template sends.', { remedy: 'Leave out --command.' });
  report(session, { host: agent.host, sent }, (style) => renderSent(sent, style));
  return 0;
}

export async function probe(session: Session, options: ProbeOptions): Promise<ExitCode> {
  // Read before any run, so that a broken record is found before tokens are spent.
  const recorded = options.record || options.rerun ? recordedIn(session) : [];
  if (options.rerun) return finish(session, await repeatAll(session, recorded, options), options);
  const agent = agentFor(session, options);
  const design = designFor(session, agent, options);
  if (options.sentOnly) return showSent(session, agent, design);
  return finish(session, [await measure(session, agent, design, options)], options);
}

export function probeReport(session: Session, folders: readonly string[], options: ProbeOptions): Promise<ExitCode> {
  const results = resultsIn(session, folders, PROBE_SHAPES);
  const earlier = options.record
    ? recordedIn(session).find(({ plan }) => plan === results.plan.design.repeats)
    : undefined;
  return finish(session, [conclude(results, undefined, earlier)], options);
}
