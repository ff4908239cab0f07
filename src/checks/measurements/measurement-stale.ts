import { recordFileOf } from '../../measure/probe/record-file.ts';
import { readRecord } from '../../measure/probe/record.ts';
import { FRESH_DAYS, reasonsToDoubt } from '../../measure/probe/stale.ts';
import type { Survey } from '../../stack/survey.ts';
import { RuleholdError } from '../../system/errors.ts';
import { readText } from '../../system/text.ts';
import { listed } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';

const OLD = {
  version: 1,
  kind: 'layers',
  plan: '5f0c2a91d3be',
  date: '2025-01-15',
  agent: { command: 'my-agent {prompt}' },
  hostVersions: [],
  models: [],
  runs: 10,
  prompt: 'Add a retry helper.',
  padding: 0,
  control: false,
  rules: [],
  files: [],
  counts: [],
};

const staleIn = (survey: Survey): Problem[] =>
  readRecord(survey.machine.fs, survey.root).flatMap(({ file, line, measurement }): Problem[] => {
    const reasons = reasonsToDoubt(survey, measurement);
    if (reasons.length === 0) return [];
    const message = `The measurement of ${measurement.date} may no longer hold: ${listed(reasons)}.`;
    return [{ message, remedy: 'Run `rulehold probe --rerun`, or remove the section.', locations: [{ file, line }] }];
  });

export const measurementStale: Check = {
  id: 'measurement-stale',
  severity: 'note',
  summary: 'A measurement in docs/agent-precedence.md may no longer hold.',
  explanation: `Counts hold for one host version, one model and one text. This notes a measurement whose rule or instruction files have changed, one made with another version than the installed host's, one over ${FRESH_DAYS} days old, and a record that cannot be read. It starts no host, so it knows the version only of an npm or versioned install.`,
  bad: {
    files: {
      'repo/docs/agent-precedence.md': `<!-- rulehold:probe ${JSON.stringify(OLD)} -->\n<!-- /rulehold:probe -->\n`,
    },
  },
  good: { files: { 'repo/docs/agent-precedence.md': '# Agent precedence\n\nNothing has been measured yet.\n' } },
  run(survey) {
    const file = recordFileOf(survey.root);
    try {
      if (readText(survey.machine.fs, file) === undefined) return [];
      return staleIn(survey);
    } catch (error) {
      if (!(error instanceof RuleholdError)) throw error;
      const place = { file, line: error.line ?? 1 };
      return [
        {
          message: `The record of measurements cannot be used. ${error.message}`,
          remedy: error.remedy ?? '',
          locations: [place],
        },
      ];
    }
  },
};
