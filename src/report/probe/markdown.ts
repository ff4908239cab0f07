import type { ProbeFindings } from '../../measure/probe/findings.ts';
import type { ArmTally } from '../../measure/probe/tally.ts';
import { splitLines } from '../../system/text.ts';
import { counted, listed } from '../../system/words.ts';
import { caveatsOf } from '../runs.ts';
import { armNotes, armTitle, conclusionsOf, outOf, range } from './words.ts';

const plain = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|]/g, '\\$&');
const row = (cells: readonly string[]): string => `| ${cells.map(plain).join(' | ')} |`;

function fenced(text: string): string[] {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [`${fence}text`, ...splitLines(text.replace(/\r?\n$/, '')), fence];
}

function countsOf({ subjects }: ArmTally): string[] {
  const rows = subjects.flatMap(({ name, contested, rows: own }) =>
    own.map((one) => row([name, one.label, `${contested ? 'won' : 'in'} ${outOf(one)}`, range(one)])),
  );
  return [row(['Subject', 'Rule', 'Runs', '95% interval']), '| --- | --- | --- | --- |', ...rows];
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
    [`## ${plain(`${titles[design.kind]}, on ${source.agent}`)}`],
    Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : `- ${name}: ${plain(value)}`)),
    ...arms.flatMap((arm) => [
      [`### ${arms.length > 1 ? armTitle(findings, arm.arm) : 'Counts'}`],
      countsOf(arm),
      armNotes(arm),
    ]),
    ...conclusionsOf(findings).map(([heading, text]) => [`**${heading}.** ${plain(text)}`]),
    caveatsOf(source).map(plain),
    ['### Prompt'],
    fenced(design.prompt),
    ...(design.kind === 'rules'
      ? [['### Detectors'], fenced(choices.map(({ label, detect }) => `${label}  ${detect}`).join('\n'))]
      : []),
    ...design.files.flatMap(({ file, text }) => [[`### ${plain(file)}`], fenced(text)]),
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}
