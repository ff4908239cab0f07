import type { ArmResult, Contrast } from '../../measure/trial/analysis.ts';
import type { Count } from '../../measure/statistics/proportion.ts';
import { SET_ASIDE, type SetAside } from '../../measure/trial/observation.ts';
import type { TrialReport } from '../../measure/trial/report.ts';
import { listed } from '../../system/words.ts';
import { caveatsOf, describeSource, points, range } from '../runs.ts';

/** One table, as the terminal and Markdown both show it. Its text is raw. */
export interface Table {
  title: string;
  header: string[];
  rows: string[][];
  /** How many columns, from the left, hold names. The rest hold figures. */
  names: number;
  note?: string;
}

const REASONS: Record<SetAside, string> = {
  unchanged: 'changed nothing',
  broken: 'does not compile',
  incomplete: "fails the fixture's test",
  unfinished: 'failed or timed out',
  unscored: 'could not be scored',
  contaminated: 'read the harness',
};

const signed = (share: number): string => `${points(share) > 0 ? '+' : ''}${points(share)}`;
export const fraction = ({ events, runs }: Count): string => `${events}/${runs}`;

function pValue(p: number): string {
  if (p < 0.0001) return '<0.0001';
  return p >= 0.995 ? '1' : p.toPrecision(2);
}

const TESTS = ['p', 'Holm', 'stratified'];
const testsOf = ({ p, holm, stratified, tooSmall }: Contrast): string[] => [
  `${pValue(p)}${tooSmall ? '†' : ''}`,
  pValue(holm),
  stratified ? pValue(stratified.exactP) : '',
];

const tooSmallNote = (tests: readonly Contrast[]): string =>
  tests.some(({ tooSmall }) => tooSmall) ? ' † Too few runs for any result to reach 0.05.' : '';

function pooled({ arms, outcome }: TrialReport): Table {
  const row = (arm: ArmResult) => [
    arm.arm,
    fraction(arm),
    ...(arm.runs > 0 ? [`${points(arm.events / arm.runs)}%`, range(arm)] : ['', '']),
    String(arm.medianTurns ?? ''),
    arm.medianCostUsd ? `$${arm.medianCostUsd.toFixed(3)}` : '',
    String(arm.refusals ?? ''),
    String(arm.feedback ?? ''),
  ];
  const hasMedians = arms.some(({ medianTurns, medianCostUsd }) => medianTurns ?? medianCostUsd);
  return {
    title: 'Pooled',
    header: ['arm', outcome, 'rate', '95% CI', 'turns', 'cost', 'refusals', 'feedback'],
    rows: arms.map(row),
    names: 1,
    note: `Wilson intervals.${hasMedians ? ' Turns and cost are medians.' : ''}`,
  };
}

const setAside = ({ arms }: TrialReport): Table => ({
  title: 'Set aside, and in no rate',
  header: ['', ...arms.map(({ arm }) => arm)],
  rows: SET_ASIDE.filter((reason) => arms.some((arm) => arm.setAside[reason])).map((reason) => [
    REASONS[reason],
    ...arms.map((arm) => String(arm.setAside[reason] ?? 0)),
  ]),
  names: 1,
});

const compared = ({ comparisons, readPath }: TrialReport): Table => ({
  title: 'Arm against arm',
  header: ['', 'points', '95% CI', ...TESTS],
  rows: comparisons.map((test) => [
    `${test.a} - ${test.b}`,
    signed(test.difference),
    `${signed(test.low)} to ${signed(test.high)}`,
    ...testsOf(test),
  ]),
  names: 1,
  note:
    `p: Fisher's exact test, two-sided. Holm: adjusted for the number of tests in this report (${comparisons.length + readPath.length}).` +
    (comparisons.some(({ stratified }) => stratified) ? ' Stratified: exact, within fixtures, not adjusted.' : '') +
    tooSmallNote(comparisons),
});

const byFixture = ({ arms, fixtures }: TrialReport): Table => ({
  title: 'By fixture',
  header: ['fixture', 'kind', ...arms.map(({ arm }) => arm)],
  rows: fixtures.map((row) => [row.fixture, row.kind ?? '', ...row.arms.map(fraction)]),
  names: 2,
});

const byReading = ({ readPath }: TrialReport): Table => ({
  title: `Read before the first write, in ${readPath[0]?.arm}`,
  header: ['file', 'fixtures', 'not read', 'read', ...TESTS],
  rows: readPath.map((split) => [
    split.of === 'seed' ? 'seed' : 'clean example',
    split.kind ?? 'all',
    fraction(split.unread),
    fraction(split.read),
    ...testsOf(split),
  ]),
  names: 2,
  note: `The agent chose what to read, so this shows no cause.${tooSmallNote(readPath)}`,
});

function withoutEmptyColumns(table: Table): Table {
  const isUsed = table.header.map((_, column) => table.rows.some((row) => row[column]));
  const used = (cells: string[]) => cells.filter((_, column) => isUsed[column]);
  const names = isUsed.slice(0, table.names).filter(Boolean).length;
  return { ...table, header: used(table.header), rows: table.rows.map(used), names };
}

export const tablesOf = (report: TrialReport): Table[] =>
  [pooled, setAside, compared, byFixture, byReading]
    .map((make) => withoutEmptyColumns(make(report)))
    .filter(({ rows }) => rows.length > 0);

export const sourceOf = ({ provenance, files = [] }: TrialReport): string =>
  provenance ? describeSource(provenance) : `From ${listed(files)}`;

export const notesOf = ({ provenance, warnings }: TrialReport): string[] => [
  ...(provenance ? caveatsOf(provenance) : []),
  ...warnings.map(({ message }) => message),
];
