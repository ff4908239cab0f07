import { PLAIN } from '../measure/probe/arms.ts';
import type { Followed } from '../measure/probe/followed.ts';
import { type Measurement, readRecord } from '../measure/probe/record.ts';
import { reasonsToDoubt } from '../measure/probe/stale.ts';
import { agentName } from '../measure/runner/agent.ts';
import { wilson } from '../measure/statistics/proportion.ts';
import type { PageFollowed, PageMeasurement, Plot } from '../page/data.ts';
import { describeSource } from '../report/runs.ts';
import type { Survey } from '../stack/survey.ts';
import { groupBy } from '../system/values.ts';
import { listed } from '../system/words.ts';
import { shownPlace } from './catalogue.ts';

const TITLES = { layers: 'Which layer wins', conflict: 'A hook against a rule' };

// On this page a control is something that refuses, so the arm of that name is spelt out.
const ARM_NAMES: Record<string, string> = { control: 'taken out' };

const doubtsOf = (reasons: readonly string[]): string[] =>
  reasons.length === 0 ? [] : [`It may no longer hold: ${listed(reasons)}. Run \`rulehold probe --rerun\`.`];

function titleOf({ kind, rules }: Measurement): string {
  if (kind !== 'rules') return TITLES[kind];
  const texts = rules.map(({ rule }) => `“${rule.replace(/^\s*(?:[-*+]|\d+[.)])\s+/, '')}”`);
  return listed(texts, 'against');
}

const plotsOf = ({ counts }: Measurement): Plot[] =>
  Array.from(
    groupBy(counts, ({ subject }) => subject),
    ([subject, rows]) => ({
      title: subject,
      counted: new Set(rows.map(({ label }) => label)).size > 1 ? 'in which it won' : 'in which it was followed',
      rates: rows.map(({ arm, label, events, runs }) => {
        const name = arm === PLAIN ? label : `${label}, ${ARM_NAMES[arm] ?? arm}`;
        return { name, events, runs, ...wilson({ events, runs }) };
      }),
    }),
  );

/** The probes in the repository's record, newest first. */
export function probesOf(survey: Survey): PageMeasurement[] {
  return readRecord(survey.machine.fs, survey.root)
    .sort((a, b) => Date.parse(b.measurement.date) - Date.parse(a.measurement.date))
    .map(({ measurement, ...place }) => {
      const agent = agentName(measurement.agent);
      return {
        kind: 'probe',
        title: titleOf(measurement),
        source: describeSource({ ...measurement, agent }),
        record: shownPlace(survey, place),
        warnings: doubtsOf(reasonsToDoubt(survey, measurement)),
        plots: plotsOf(measurement),
        tables: [],
        notes: [],
      };
    });
}

export function shownFollowed(followed: Followed): PageFollowed {
  const { events, runs, low, high, contested, stale } = followed;
  const rate = { name: contested ? 'Won against its rivals' : 'Followed', events, runs, low, high };
  return { rate, source: describeSource(followed), warnings: doubtsOf(stale) };
}
