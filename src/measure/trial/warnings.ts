import { groupBy, sum, uniqueBy } from '../../system/values.ts';
import { counted, listed, shortened } from '../../system/words.ts';
import type { Analysis } from './analysis.ts';
import { type Observation, type SetAside, shortfallOf } from './observation.ts';

export interface Warning {
  id: string;
  message: string;
}

/** The sentence, or nothing if there is no cause for it. */
type Warn = (analysis: Analysis, runs: readonly Observation[]) => string | false;

/** Under this, an interval around one half spans more than half of the scale. */
const FEW_RUNS = 10;

const byArm = (runs: readonly Observation[]): string =>
  listed([...groupBy(runs, ({ arm }) => arm)].map(([arm, own]) => `${own.length} in ${arm}`));

function firstCause(runs: readonly Observation[], reason: SetAside, what: string): string | false {
  const run = runs.find(({ setAside, why }) => setAside === reason && why);
  return (
    run !== undefined &&
    `${run.arm}/${run.fixture} #${run.repeat} is the first that ${what}: ${shortened(run.why ?? '', 300)}`
  );
}

const WARNINGS: Record<string, Warn> = {
  'small-arms'({ arms }) {
    const small = arms.filter(({ runs }) => runs < FEW_RUNS).map(({ arm }) => arm);
    return small.length > 0 && `Under ${FEW_RUNS} runs count in ${listed(small)}, which is too few to give a rate.`;
  },
  'small-cells'({ fixtures }) {
    const cells = fixtures.length > 1 ? fixtures.flatMap(({ arms }) => arms) : [];
    const small = cells.filter(({ runs }) => runs < FEW_RUNS).length;
    return (
      small > 0 &&
      `${small} of the ${cells.length} cells by fixture have under ${FEW_RUNS} runs. They only describe: even 5/5 against 2/5 is p = 0.17.`
    );
  },
  'small-read-path'({ readPath }) {
    const small = readPath.filter(({ read, unread }) => Math.min(read.runs, unread.runs) < FEW_RUNS).length;
    return small > 0 && `In ${counted(small, 'row')} of the read path, one side has under ${FEW_RUNS} runs.`;
  },
  'uneven-arms'({ fixtures, arms }) {
    const isUneven = fixtures.some((fixture) => {
      const shares = fixture.arms.flatMap(({ runs }, index) => (arms[index]?.runs ? runs / arms[index].runs : []));
      return Math.max(...shares) > 2 * Math.min(...shares);
    });
    return isUneven && 'The arms hold the fixtures in different shares, so go by the stratified p.';
  },
  'counted-unfinished'(_, runs) {
    const short = runs.filter((run) => !run.setAside && shortfallOf(run));
    return (
      short.length > 0 &&
      `The rates take in ${counted(short.length, 'run')} that changed nothing or did not compile (${byArm(short)}). Pass --finished-only to set them aside.`
    );
  },
  'set-aside-events'(_, runs) {
    const hidden = runs.filter(({ setAside, event }) => setAside && event);
    return hidden.length > 0 && `The outcome also happened in runs that are set aside: ${byArm(hidden)}.`;
  },
  unscored: (_, runs) => firstCause(runs, 'unscored', 'could not be scored'),
  unfinished: (_, runs) => firstCause(runs, 'unfinished', 'failed or timed out'),
  contaminated: (_, runs) => firstCause(runs, 'contaminated', 'read the harness'),
  'changed-settings'(_, runs) {
    const changed = runs.filter(({ changedSettings }) => changedSettings);
    return (
      changed.length > 0 &&
      `Runs changed the linter's or compiler's settings, which scoring ignores: ${byArm(changed)}.`
    );
  },
  suppressed(_, runs) {
    const silenced = runs.filter(({ suppressions }) => suppressions);
    return silenced.length > 0 && `Runs added a suppression comment, which scoring ignores: ${byArm(silenced)}.`;
  },
  'copied-unread'(_, runs) {
    const blind = runs.filter(({ setAside, copied, readSeed }) => !setAside && copied && readSeed === false);
    return (
      blind.length > 0 && `Some copies may be habit, as the seed was not read before the first write: ${byArm(blind)}.`
    );
  },
  'gate-failed'(_, runs) {
    const failures = sum(runs.map(({ gateFailures = 0 }) => gateFailures));
    return failures > 0 && `The gate could not judge ${counted(failures, 'call')}, and so failed closed.`;
  },
  'repeated-rows'(_, runs) {
    const numbered = runs.filter(({ repeat }) => repeat !== undefined);
    const extra = numbered.length - uniqueBy(numbered, (run) => [run.arm, run.fixture, run.repeat].join('\0')).length;
    return (
      extra > 0 &&
      `The arm, fixture and repeat of an earlier row come again in ${counted(extra, 'row')}. All are counted.`
    );
  },
  'similar-arms'({ arms }) {
    const plain = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    const alike = [...groupBy(arms, ({ arm }) => plain(arm)).values()].find((group) => group.length > 1);
    return alike !== undefined && `${listed(alike.map(({ arm }) => arm))} look like one name, and are counted apart.`;
  },
};

/** What a reader must know before trusting the tables. */
export const warningsFor = (analysis: Analysis, runs: readonly Observation[]): Warning[] =>
  Object.entries(WARNINGS).flatMap(([id, warn]) => {
    const message = warn(analysis, runs);
    return message ? { id, message } : [];
  });
