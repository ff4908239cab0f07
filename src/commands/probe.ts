import { probeExperiment } from '../measure/probe/arms.ts';
import { PROBE_SHAPES, type ProbeDesign, type ProbeScore } from '../measure/probe/design.ts';
import { findingsOf, type ProbeFindings } from '../measure/probe/findings.ts';
import { compareMeasurements, measurementOf } from '../measure/probe/measurement.ts';
import { keyOf, type Measurement, readRecord, recordFileOf, withMeasurement } from '../measure/probe/record.ts';
import { schemeFromSent, type SentEvidence } from '../measure/probe/scheme.ts';
import { hostOf, sentIn } from '../measure/runner/place.ts';
import type { Results } from '../measure/runner/records.ts';
import type { Agent } from '../model/run.ts';
import { probeSection } from '../report/probe/markdown.ts';
import { renderProbe } from '../report/probe/terminal.ts';
import { describeScheme } from '../report/probe/words.ts';
import { printableLine, table, wrap } from '../report/terminal.ts';
import { applyEdits, changesSomething, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { projectRootOf } from '../system/repository.ts';
import { designFor, type DesignOptions, designToRepeat } from './probe-design.ts';
import { agentFor, resultsIn, runExperiment, type RunOptions } from './run-experiment.ts';
import { confirm, type ExitCode, report, type Session, tell } from './session.ts';

export interface ProbeOptions extends RunOptions, DesignOptions {
  rerun?: boolean;
  sentOnly?: boolean;
  /** False for `--no-record`. */
  record: boolean;
  /** Whether `--runs` was given. If not, a repeat has as many as before. */
  choseRuns: boolean;
}

interface Probed {
  findings: ProbeFindings;
  measurement: Measurement | undefined;
}

const say = (session: Session, text: string): void => tell(session, ...wrap(printableLine(text), session.style.width));

function conclude(
  results: Results<ProbeDesign, ProbeScore>,
  sent: SentEvidence | undefined,
  earlier: Measurement | undefined,
): Probed {
  const findings = findingsOf(results, sent);
  const measurement = measurementOf(findings, results.plan);
  const rerun =
    earlier && measurement && !results.plan.rehearsal ? compareMeasurements(earlier, measurement) : undefined;
  return { findings: { ...findings, rerun }, measurement };
}

async function sentEvidence(
  { machine }: Session,
  agent: Agent,
  design: ProbeDesign,
): Promise<SentEvidence | undefined> {
  const [plain] = probeExperiment(design, projectRootOf(machine), hostOf(agent)).arms;
  const text = plain && design.kind !== 'conflict' ? await sentIn(machine, agent, plain) : undefined;
  return text === undefined ? undefined : schemeFromSent(design, text);
}

async function measure(
  session: Session,
  agent: Agent,
  design: ProbeDesign,
  options: RunOptions,
  earlier?: Measurement,
): Promise<Probed> {
  // A repeat takes its task from a file of the repository, so the person reads it before an agent acts on it.
  if (earlier) say(session, `Repeating the probe of ${earlier.date}, with this task: ${design.prompt}`);
  const sent = await sentEvidence(session, agent, design);
  if (sent && !options.dryRun) say(session, `Seen for free, in what the host sends. ${describeScheme(sent)}`);
  const experiment = probeExperiment(design, projectRootOf(session.machine), hostOf(agent));
  return conclude(await runExperiment(session, { experiment, shapes: PROBE_SHAPES, agent }, options), sent, earlier);
}

/** A rehearsal and a single shard are never recorded. */
async function record(
  session: Session,
  probed: readonly Probed[],
  { yes, dryRun, shard, record: wanted }: ProbeOptions,
): Promise<void> {
  if (shard) return say(session, 'This is one shard. `rulehold probe report DIR...` adds them up.');
  const real = probed.filter(
    ({ findings }) => !findings.source.rehearsal && findings.arms.some(({ scored }) => scored > 0),
  );
  if (!wanted || dryRun || real.length === 0) return;
  const file = recordFileOf(projectRootOf(session.machine));
  const edit = planEdit(session.machine.fs, file, (before) =>
    real.reduce(
      (text, { findings, measurement }) =>
        measurement ? withMeasurement(file, text, measurement, probeSection(findings)) : text,
      before,
    ),
  );
  if (!changesSomething(edit)) return;
  const personal = real
    .flatMap(({ findings }) => findings.design.files)
    .filter(({ file: name, layer }) => name.startsWith('~') || layer === 'local');
  tell(session, '');
  if (personal.length > 0)
    say(
      session,
      `The record quotes personal files: ${personal.map(({ file: name }) => name).join(', ')}. Read it before you commit it.`,
    );
  const name = session.style.path(file);
  // The report is the result, so a "no" here is no failure.
  const agreed = await confirm(session, `Write this to ${name}?`, yes).then(
    () => true,
    () => false,
  );
  if (!agreed) return say(session, `${name} is not written. The same command with --yes writes it, without new runs.`);
  applyEdits([edit]);
  tell(session, `Wrote ${name}.`);
}

async function finish(session: Session, probed: readonly Probed[], options: ProbeOptions): Promise<ExitCode> {
  const probes = probed.map(({ findings }) => findings);
  report(session, { probes }, (style) =>
    probes.flatMap((findings, index) => [...(index > 0 ? [''] : []), ...renderProbe(findings, style)]),
  );
  await record(session, probed, options);
  return probes.some(({ rerun }) => rerun?.shifts.some(({ shifted }) => shifted)) ? 1 : 0;
}

async function repeatAll(session: Session, recorded: readonly Measurement[], options: ProbeOptions): Promise<Probed[]> {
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
    const agent = agentFor(session, { ...earlier.agent, model: options.model ?? earlier.agent.model });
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

async function showSent(session: Session, agent: Agent, design: ProbeDesign): Promise<ExitCode> {
  const sent = await sentEvidence(session, agent, design);
  if (!sent)
    throw new RuleholdError('rulehold cannot see what a command template sends.', { remedy: 'Leave out --command.' });
  const rows = sent.rules.map(({ subject, label, sent: isSent }) => [
    subject,
    printableLine(label),
    isSent ? 'sent' : 'not sent',
  ]);
  report(session, { host: agent.host, sent }, ({ width }) => [
    ...table(rows),
    '',
    ...wrap(printableLine(describeScheme(sent)), width),
  ]);
  return 0;
}

// Read before any run, so that a broken record is found before tokens are spent.
const recordedIn = ({ machine }: Session): Measurement[] =>
  readRecord(machine.fs, projectRootOf(machine)).map(({ measurement }) => measurement);

export async function probe(session: Session, options: ProbeOptions): Promise<ExitCode> {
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
