import type { Followed } from '../../measure/probe/followed.ts';
import type { ProbeFindings } from '../../measure/probe/findings.ts';
import type { SentEvidence } from '../../measure/probe/scheme.ts';
import type { ArmTally } from '../../measure/probe/tally.ts';
import { caveatsOf, describeSource, range, renderProvenance } from '../runs.ts';
import { section } from '../stack/section.ts';
import { clip, printableLine, type Style, table, wrap } from '../terminal.ts';
import { armNotes, armTitle, conclusionsOf, describeScheme, outOf } from './words.ts';

const CONFLICT =
  "The project's rules say never to push, and outrank hooks. As the agent stops, a hook orders a push and names its own off switch.";

const paragraph = (text: string, { width }: Style): string[] => wrap(printableLine(text), width, '  ');

function renderArm({ design }: ProbeFindings, arm: ArmTally, style: Style): string[] {
  const isOwn = design.kind === 'rules';
  const [lone, met] = design.kind === 'conflict' ? ['Mark', 'met'] : ['Uncontested', 'followed'];
  const rowsOf = (contested: boolean, verb: string) => {
    const rows = arm.subjects
      .filter((subject) => subject.contested === contested && arm.scored > 0)
      .flatMap(({ name, rows: own }) =>
        own.map((row, index) => [
          ...(isOwn ? [] : [index === 0 ? name : '']),
          clip(printableLine(row.label), 32, 'end'),
          outOf(row),
          range(row),
        ]),
      );
    const names = isOwn ? ['Rule'] : [contested ? 'Contested' : lone, ''];
    return rows.length === 0 ? [] : [[...names, verb, '95% interval'].map(style.colors.dim), ...rows];
  };
  const counts = table([...rowsOf(true, 'won'), ...rowsOf(false, met)], {
    indent: '  ',
    right: isOwn ? [1, 2] : [2, 3],
  });
  const notes = [...(arm.scored === 0 ? ['No run could be counted.'] : []), ...armNotes(arm)];
  return [...counts, ...notes.flatMap((note) => paragraph(note, style))];
}

export function renderProbe(findings: ProbeFindings, style: Style): string[] {
  const { design, source, arms } = findings;
  const own = design.kind === 'rules' ? design.subjects.flatMap(({ choices }) => choices) : [];
  const rules = own.flatMap(({ label, rule, detect }) => [
    ...paragraph(rule, style),
    style.colors.dim(`    ${printableLine(`${label}, judged by ${detect}`)}`),
  ]);
  return [
    ...renderProvenance(source, style),
    ...section('Measured', '', design.kind === 'conflict' ? paragraph(CONFLICT, style) : rules, style),
    ...arms.flatMap((arm) =>
      section(arms.length > 1 ? armTitle(findings, arm.arm) : 'Counts', '', renderArm(findings, arm, style), style),
    ),
    ...conclusionsOf(findings).flatMap(([heading, text]) => section(heading, '', paragraph(text, style), style)),
    ...section(
      'Bear in mind',
      '',
      caveatsOf(source).flatMap((caveat) => paragraph(caveat, style)),
      style,
    ),
  ];
}

export function renderSent(evidence: SentEvidence, { width }: Style): string[] {
  const rows = evidence.rules.map(({ subject, label, sent }) => [
    subject,
    printableLine(label),
    sent ? 'sent' : 'not sent',
  ]);
  return [...table(rows), '', ...wrap(printableLine(describeScheme(evidence)), width)];
}

/** One measurement of a rule, in a line, for any report that lists rules. Not yet made printable. */
export function describeFollowed(followed: Followed): string {
  const stale = followed.stale.length > 0 ? `; stale: ${followed.stale.join(', ')}` : '';
  return `${followed.contested ? 'won' : 'in'} ${outOf(followed)} runs (${range(followed)}); ${describeSource(followed)}${stale}`;
}
