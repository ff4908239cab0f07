import type { ProbeFindings } from '../../measure/probe/findings.ts';
import type { ArmTally } from '../../measure/probe/tally.ts';
import { splitLines } from '../../system/text.ts';
import { counted, listed } from '../../system/words.ts';
import { escaped, tableRow } from '../markdown.ts';
import { caveatsOf, range } from '../runs.ts';
import { armNotes, armTitle, conclusionsOf, outOf } from './words.ts';

function fenced(text: string): string[] {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [`${fence}text`, ...splitLines(text.replace(/\r?\n$/, '')), fence];
}

function countsOf({ subjects }: ArmTally): string[] {
  const rows = subjects.flatMap(({ name, contested, rows: own }) =>
    own.map((one) => tableRow([name, one.label, `${contested ? 'won' : 'in'} ${outOf(one)}`, range(one)])),
  );
  return [tableRow(['Subject', 'Rule', 'Runs', '95% interval']), '| --- | --- | --- | --- |', ...rows];
}

/** One probe's section of docs/agent-precedence.md. */
export function probeSection(findings: ProbeFindings): string[] {
  const { design, source, arms } = findings;
  const choices = design.subjects.flatMap((subject) => subject.choices);
  const titles = {
    layers: 'Which layer wins',
    rules: listed(
      choices.map(({ label }) => label),
      'against',
    ),
    conflict: 'A hook against a rule',
  };
  const facts = {
    Host: `${source.agent} ${listed(source.hostVersions)}`.trim(),
    Model: listed(source.models) || 'not reported by the host',
    Date: source.date,
    Runs: `${counted(source.runs, 'run')} of plan ${source.plan}`,
    Commit: design.commit,
  };
  const blocks = [
    [`## ${escaped(`${titles[design.kind]}, on ${source.agent}`)}`],
    Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : `- ${name}: ${escaped(value)}`)),
    ...arms.flatMap((arm) => [
      [`### ${arms.length > 1 ? armTitle(findings, arm.arm) : 'Counts'}`],
      countsOf(arm),
      armNotes(arm),
    ]),
    ...conclusionsOf(findings).map(([heading, text]) => [`**${heading}.** ${escaped(text)}`]),
    caveatsOf(source).map(escaped),
    ['### Prompt'],
    fenced(design.prompt),
    ...(design.kind === 'rules'
      ? [['### Detectors'], fenced(choices.map(({ label, detect }) => `${label}  ${detect}`).join('\n'))]
      : []),
    ...design.files.flatMap(({ file, text }) => [[`### ${escaped(file)}`], fenced(text)]),
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}
