import { provenanceOf } from '../measure/runner/provenance.ts';
import { columnName } from '../measure/trial/csv-table.ts';
import { observationsInCsv } from '../measure/trial/from-csv.ts';
import { shortfallOf } from '../measure/trial/observation.ts';
import { counting, observationsOf, TRIAL_SHAPES } from '../measure/trial/records.ts';
import { type Evidence, reportOn } from '../measure/trial/report.ts';
import { storedTrials } from '../measure/trial/stored.ts';
import { renderCsv } from '../report/trial/csv.ts';
import { renderMarkdown } from '../report/trial/markdown.ts';
import { renderSvg } from '../report/trial/svg.ts';
import { renderText } from '../report/trial/text.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { resultsIn } from './run-experiment.ts';
import { type ExitCode, report, type Session } from './session.ts';

export interface ReportOptions {
  outcome: string;
  finishedOnly?: boolean;
}

function latestTrial({ machine }: Session, outcome: string): Evidence {
  const [latest] = storedTrials(machine, projectRootOf(machine));
  if (latest) return { provenance: latest.provenance, observations: counting(outcome, latest.observations) };
  throw new RuleholdError('No trial has been run in this repository.', {
    remedy: 'Name a CSV file or a folder of records, or run `rulehold trial run`.',
  });
}

function evidenceIn(session: Session, sources: readonly string[], { outcome, finishedOnly }: ReportOptions): Evidence {
  const { machine, showPath } = session;
  if (sources.length === 0) return latestTrial(session, outcome);
  const paths = [...new Set(sources.map((source) => resolvePath(machine, machine.cwd, source)))];
  const files = paths.filter((source) => machine.fs.stat(source)?.kind !== 'folder');
  if (files.length === 0) {
    const results = resultsIn(session, paths, TRIAL_SHAPES);
    return { provenance: provenanceOf(results), observations: counting(outcome, observationsOf(results)) };
  }
  const rows = files.flatMap((file) => observationsInCsv(machine.fs, file, outcome));
  if (files.length < paths.length) {
    throw new RuleholdError('Records and CSV files cannot be added up.', { remedy: 'Name only one of the two.' });
  }
  if (new Set(rows.map(({ rehearsal }) => rehearsal === true)).size > 1) {
    throw new RuleholdError('Some rows are from a rehearsal, and some are not.', { remedy: 'Report on them apart.' });
  }
  const observations = finishedOnly
    ? rows.map((row) => ({ ...row, setAside: row.setAside ?? shortfallOf(row) }))
    : rows;
  return { files: files.map(showPath), observations };
}

export function printTrial(session: Session, evidence: Evidence, outcome: string): void {
  const data = reportOn(evidence, outcome);
  report(session, data, (style) => {
    if (session.format === 'csv') return renderCsv(evidence.observations, outcome);
    if (session.format === 'svg') return renderSvg(data);
    return session.format === 'markdown' ? renderMarkdown(data) : renderText(data, style);
  });
}

export function trialReport(session: Session, sources: readonly string[], options: ReportOptions): ExitCode {
  printTrial(session, evidenceIn(session, sources, options), columnName(options.outcome));
  return 0;
}
