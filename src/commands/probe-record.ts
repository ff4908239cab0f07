import { recordFileOf } from '../measure/probe/record-file.ts';
import { type Measurement, readRecord, withMeasurement } from '../measure/probe/record.ts';
import { probeSection } from '../report/probe/markdown.ts';
import { applyEdits, changesSomething, planEdit } from '../system/edits.ts';
import { projectRootOf } from '../system/repository.ts';
import type { Probed } from './probe-measure.ts';
import type { RunOptions } from './run-experiment.ts';
import { confirm, say, type Session, tell } from './session.ts';

export interface RecordOptions extends RunOptions {
  /** False for `--no-record`. */
  record: boolean;
}

export const recordedIn = ({ machine }: Session): Measurement[] =>
  readRecord(machine.fs, projectRootOf(machine)).map(({ measurement }) => measurement);

/** A rehearsal and a single shard are never recorded. */
export async function offerRecord(
  session: Session,
  probed: readonly Probed[],
  { yes, dryRun, shard, record: wanted }: RecordOptions,
): Promise<void> {
  if (shard) return;
  const real = probed.filter(
    ({ findings }) => !findings.source.rehearsal && findings.arms.some(({ scored }) => scored > 0),
  );
  if (!wanted || dryRun || real.length === 0) return;
  const file = recordFileOf(projectRootOf(session.machine));
  const name = session.style.path(file);
  tell(session, '');
  // A repeat is planned from the record, so changing the record now would make the next command start afresh.
  if (probed.some(({ findings }) => findings.design.repeats !== undefined && findings.source.missing > 0)) {
    return say(session, `${name} keeps its counts until all runs of the repeat are made.`);
  }
  const edit = planEdit(session.machine.fs, file, (before) =>
    real.reduce(
      (text, { findings, measurement }) =>
        measurement ? withMeasurement(file, text, measurement, probeSection(findings)) : text,
      before,
    ),
  );
  if (!changesSomething(edit)) return say(session, `${name} holds these counts, or newer ones.`);
  const personal = real
    .flatMap(({ findings }) => findings.design.files)
    .filter(({ file: own, layer }) => own.startsWith('~') || layer === 'local');
  if (personal.length > 0)
    say(
      session,
      `The record quotes personal files: ${personal.map((one) => one.file).join(', ')}. Read it before you commit it.`,
    );
  // The report is the result, so a "no" here is no failure.
  const agreed = await confirm(session, `Write this to ${name}?`, yes).then(
    () => true,
    () => false,
  );
  if (!agreed) return say(session, `${name} is not written. The same command with --yes writes it, without new runs.`);
  applyEdits([edit]);
  tell(session, `Wrote ${name}.`);
}
