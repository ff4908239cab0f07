import { listed } from '../../system/words.ts';
import type { Results } from '../runner/records.ts';
import type { ProbeFindings } from './findings.ts';
import { hashOfText, type Measurement } from './record.ts';
import { ruleRowsOf, shiftsIn } from './tally.ts';

/** What the record keeps of a probe. Undefined if no run has ended. */
export function measurementOf({ design, source, arms }: ProbeFindings, results: Results): Measurement | undefined {
  const { agent, runs } = results.plan;
  const { kind, prompt, padding, control, startIn, context, subjects, files } = design;
  const { plan, date, hostVersions, models } = source;
  if (date === undefined) return undefined;
  return {
    version: 1,
    kind,
    plan,
    date,
    time: results.runs
      .map((run) => run.date)
      .sort()
      .at(-1),
    agent,
    hostVersions,
    models,
    runs,
    prompt,
    padding,
    control,
    startIn,
    context,
    rules: kind === 'rules' ? subjects.flatMap(({ choices }) => choices) : [],
    files: files.map(({ file, text }) => ({ file, hash: hashOfText(text) })),
    counts: ruleRowsOf(arms),
  };
}

/** What is different about a repeat, and whether any count moved by more than chance would. */
export function compareMeasurements(before: Measurement, after: Measurement): NonNullable<ProbeFindings['rerun']> {
  const change = (what: string, was: readonly string[], is: readonly string[]) =>
    listed(was) === listed(is) ? [] : [`${what} (${listed(was) || 'unknown'} to ${listed(is) || 'unknown'})`];
  const unmatched = (one: Measurement, other: Measurement) =>
    one.files.filter(({ hash }) => !other.files.some((file) => file.hash === hash));
  const edited = new Set([...unmatched(before, after), ...unmatched(after, before)].map(({ file }) => file));
  // A rule's label holds its line, which may have moved. Its position among the rows has not.
  const pairs = after.counts.map((row, index) => [before.counts[index], row] as const);
  return {
    since: before.date,
    changes: [
      ...change('the host', before.hostVersions, after.hostVersions),
      ...change('the model', before.models, after.models),
      ...(before.prompt === after.prompt ? [] : ['the prompt']),
      ...edited,
    ],
    shifts: shiftsIn(pairs.filter(([was, is]) => was?.arm === is.arm && was.subject === is.subject)),
  };
}
