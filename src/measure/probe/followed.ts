import type { Place } from '../../model/place.ts';
import type { Project } from '../../stack/project.ts';
import { RuleholdError } from '../../system/errors.ts';
import { resolvePath } from '../../system/machine.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { agentName } from '../runner/agent.ts';
import { type Count, type Interval, wilson } from '../statistics/proportion.ts';
import { readRecord } from './record.ts';
import { lineOfRule } from './rule-text.ts';
import { reasonsToDoubt } from './stale.ts';

/** How often one rule was followed. If `contested`, how often it alone was, against its rivals. */
export interface Followed extends Count, Interval {
  contested: boolean;
  /** The host's id; absent for a command template. */
  host: string | undefined;
  /** The host's name, or the command template. */
  agent: string;
  hostVersions: string[];
  models: string[];
  date: string;
  /** Why the counts may no longer hold; empty if they are fresh. */
  stale: string[];
  /** The measurement's place in docs/agent-precedence.md. */
  record: Place;
}

/** A broken record is a finding of `check`. It must not stop a report that only quotes from it. */
function measurementsIn({ machine, root }: Project): ReturnType<typeof readRecord> {
  try {
    return readRecord(machine.fs, root);
  } catch (error) {
    if (error instanceof RuleholdError) return [];
    throw error;
  }
}

const measuredRulesOf = weakMemo((project: Project) =>
  measurementsIn(project).flatMap(({ measurement, file: recordFile, line: recordLine }) => {
    const { rules, counts, agent, hostVersions, models, date } = measurement;
    return rules.flatMap(({ file: written, rule, label }) => {
      const file = resolvePath(project.machine, project.root, written);
      const line = lineOfRule(peekText(project.machine.fs, file) ?? '', rule);
      // The first arm is the one with the files as they are.
      const { events = 0, runs = 0 } = counts.find((row) => row.label === label) ?? {};
      if (line === undefined || runs === 0) return [];
      const followed: Followed = {
        events,
        runs,
        ...wilson({ events, runs }),
        contested: rules.length > 1,
        host: agent.host,
        agent: agentName(agent),
        hostVersions,
        models,
        date,
        stale: reasonsToDoubt(project, measurement),
        record: { file: recordFile, line: recordLine },
      };
      return { file, line, endLine: line + splitLines(rule).length - 1, followed };
    });
  }),
);

/** The measured counts for the rule at `place`, newest first. A rule keeps them when it moves, and not when it is reworded. */
export const followedAt = (project: Project, place: Place): Followed[] =>
  measuredRulesOf(project)
    .filter(({ file, line, endLine }) => file === place.file && line <= place.line && place.line <= endLine)
    .map(({ followed }) => followed)
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
