import { counting } from '../measure/trial/records.ts';
import { reportOn } from '../measure/trial/report.ts';
import { storedTrials } from '../measure/trial/stored.ts';
import type { PageMeasurement } from '../page/data.ts';
import { REHEARSAL_LABEL } from '../report/runs.ts';
import { notesOf, sourceOf, tablesOf } from '../report/trial/tables.ts';
import type { Survey } from '../stack/survey.ts';

const OUTCOME = 'copied';

/** The trials that this user has run in the repository, newest first. */
export const trialsOf = ({ machine, root }: Survey): PageMeasurement[] =>
  storedTrials(machine, root).map(({ provenance, observations }) => {
    const report = reportOn({ provenance, observations: counting(OUTCOME, observations) }, OUTCOME);
    const rates = report.arms.map(({ arm, events, runs, low, high }) => ({ name: arm, events, runs, low, high }));
    return {
      kind: 'trial',
      title: 'What the agent copies, and what stops it',
      source: sourceOf(report),
      warnings: report.rehearsal ? [REHEARSAL_LABEL] : [],
      plots: [{ title: 'All fixtures', counted: 'that copied the pattern', rates }],
      tables: tablesOf(report),
      notes: notesOf(report),
    };
  });
