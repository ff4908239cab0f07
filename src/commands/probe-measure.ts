import { probeExperiment } from '../measure/probe/arms.ts';
import { PROBE_SHAPES, type ProbeDesign, type ProbeScore } from '../measure/probe/design.ts';
import { findingsOf, type ProbeFindings } from '../measure/probe/findings.ts';
import { compareMeasurements, measurementOf } from '../measure/probe/measurement.ts';
import type { Measurement } from '../measure/probe/record.ts';
import { schemeFromSent, type SentEvidence } from '../measure/probe/scheme.ts';
import { hostOf } from '../measure/runner/agent.ts';
import type { Results } from '../measure/runner/records.ts';
import { sentIn } from '../measure/runner/sent.ts';
import type { Agent } from '../model/run.ts';
import { describeScheme } from '../report/probe/words.ts';
import { projectRootOf } from '../system/repository.ts';
import { runExperiment, type RunOptions } from './run-experiment.ts';
import { say, type Session } from './session.ts';

export interface Probed {
  findings: ProbeFindings;
  measurement: Measurement | undefined;
}

export function conclude(
  results: Results<ProbeDesign, ProbeScore>,
  sent: SentEvidence | undefined,
  earlier: Measurement | undefined,
): Probed {
  const findings = findingsOf(results, sent);
  const measurement = measurementOf(findings, results);
  const rerun =
    earlier && measurement && !results.plan.rehearsal ? compareMeasurements(earlier, measurement) : undefined;
  return { findings: { ...findings, rerun }, measurement };
}

export async function sentEvidence(
  { machine }: Session,
  agent: Agent,
  design: ProbeDesign,
): Promise<SentEvidence | undefined> {
  const [plain] = probeExperiment(design, projectRootOf(machine), hostOf(agent)).arms;
  const text = plain && design.kind !== 'conflict' ? await sentIn(machine, agent, plain) : undefined;
  return text === undefined ? undefined : schemeFromSent(design, text);
}

export async function measure(
  session: Session,
  agent: Agent,
  design: ProbeDesign,
  options: RunOptions,
  earlier?: Measurement,
): Promise<Probed> {
  // A repeat takes its task from a file of the repository, so the person reads it before an agent acts on it.
  if (earlier) say(session, `Repeating the probe of ${earlier.date}, with this task: ${design.prompt}`);
  const sent = await sentEvidence(session, agent, design);
  if (sent && !options.dryRun) say(session, `From what the host sends, for free: ${describeScheme(sent)}`);
  const experiment = probeExperiment(design, projectRootOf(session.machine), hostOf(agent));
  return conclude(await runExperiment(session, { experiment, shapes: PROBE_SHAPES, agent }, options), sent, earlier);
}
