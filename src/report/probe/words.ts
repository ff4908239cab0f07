import { PLAIN } from '../../measure/probe/arms.ts';
import type { ProbeFindings } from '../../measure/probe/findings.ts';
import { RUNS_FOR_CLAIM, type Scheme, type SchemeEvidence } from '../../measure/probe/scheme.ts';
import { type ArmTally, ruleRowsOf, type Shift } from '../../measure/probe/tally.ts';
import type { Count } from '../../measure/statistics/proportion.ts';
import { counted, listed } from '../../system/words.ts';

const SCHEME_NAMES: Record<Scheme, string> = {
  replacement: 'wholesale replacement',
  merge: 'a per-field merge',
  concatenation: 'concatenation',
};

export const outOf = ({ events, runs }: Count): string => `${events} of ${runs}`;

export function describeScheme({ possible, reasons }: SchemeEvidence): string {
  const names = listed(
    possible.map((scheme) => SCHEME_NAMES[scheme]),
    'or',
  );
  const verdict = possible.length === 1 ? `It is ${names}.` : `It may be ${names}.`;
  return [...(possible.length === 0 ? [] : [verdict]), ...reasons].join(' ');
}

export function armTitle({ design }: ProbeFindings, arm: string): string {
  if (arm === 'padded') return `With ${counted(design.padding, 'line')} of padding`;
  return arm === 'control' ? 'With the rules taken out' : 'As written';
}

/** The runs that the counts leave out, and the widths behind a verdict on line width. */
export function armNotes({ setApart: { failed, timedOut, unscored, idle }, widths, scored }: ArmTally): string[] {
  const parts = Object.entries({ failed, 'timed out': timedOut, 'could not be scored': unscored, 'did nothing': idle });
  const apart = parts.flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  const spread =
    widths[0] === widths.at(-1)
      ? `${widths[0]} characters`
      : `${widths[0]} to ${widths.at(-1)} characters (median ${widths[Math.floor((widths.length - 1) / 2)]})`;
  return [
    ...(widths.length > 0 ? [`Prose was wrapped at ${spread} in ${widths.length} of ${counted(scored, 'run')}.`] : []),
    ...(apart.length > 0 ? [`Not counted: ${listed(apart)}.`] : []),
  ];
}

function describeShift({ design }: ProbeFindings, { before, after, p }: Shift): string {
  const rule = design.kind === 'rules' ? after.label : `${after.subject}, ${after.label}`;
  const arm = before.arm === PLAIN ? '' : ` in the ${before.arm} arm`;
  return `${rule}${arm}: ${outOf(before)} to ${outOf(after)} (p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}).`;
}

function describeShifts(findings: ProbeFindings, shifts: readonly Shift[]): string {
  if (shifts.length === 0) return 'There are no counts to compare.';
  const real = shifts.filter(({ shifted }) => shifted).map((shift) => describeShift(findings, shift));
  if (real.length > 0) return `Shifted by more than chance: ${real.join(' ')}`;
  const fewest = Math.min(...shifts.flatMap(({ before, after }) => [before.runs, after.runs]));
  const runs = counted(fewest, 'run');
  if (shifts.every(({ tooSmall }) => tooSmall))
    return `Too few runs to tell: with ${runs}, no result could reach p = 0.05.`;
  return `Nothing shifted by more than chance.${fewest < 30 ? ` With ${runs}, only a very large shift would show.` : ''}`;
}

/** What the counts allow one to say, by heading. */
export function conclusionsOf(findings: ProbeFindings): [heading: string, text: string][] {
  const { design, source, arms, sent, scheme, comparisons, rerun } = findings;
  const isUnanimous = ruleRowsOf(arms.slice(0, 1)).some(
    ({ events, runs }) => events === runs && runs > 0 && runs < RUNS_FOR_CLAIM,
  );
  const changed = rerun?.changes.length ? `Changed since then: ${listed(rerun.changes)}. ` : '';
  const entries: [string, string | false | undefined][] = [
    [
      'What was rehearsed',
      source.rehearsal &&
        design.kind === 'rules' &&
        'The script knows nothing of your rule. It wrote and committed rehearsal.txt, and the detector judged that.',
    ],
    ['From what the host sends', sent && describeScheme(sent)],
    ['From the counts', scheme && describeScheme(scheme)],
    ...arms.slice(1).map(({ arm }): [string, string] => [
      `${armTitle(findings, arm)}, against as written`,
      describeShifts(
        findings,
        comparisons.filter(({ after }) => after.arm === arm),
      ),
    ]),
    [`Against ${rerun?.since}`, rerun && changed + describeShifts(findings, rerun.shifts)],
    [
      'How sure this is',
      isUnanimous &&
        `A rule that held in every run may still fail. To claim that it holds 95% of the time takes ${RUNS_FOR_CLAIM} runs without an exception.`,
    ],
  ];
  return entries.flatMap(([heading, text]) => (text ? [[heading, text]] : []));
}
