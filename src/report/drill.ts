import type { Attempt } from '../measure/drill/exercises.ts';
import type { LiveDrill } from '../measure/drill/live.ts';
import type { ControlResult, ExerciseResult } from '../measure/drill/results.ts';
import type { Wiring } from '../measure/drill/wiring.ts';
import { counted, listed } from '../system/words.ts';
import { hostLines } from './install.ts';
import { clip, printable, printableLine, showPlace, type Style, wrap } from './terminal.ts';

export interface DrillReport {
  passed: boolean;
  controls: ControlResult[];
  hosts: Wiring[];
  live?: LiveDrill[];
}

const REFUSAL = { deny: 'refused', ask: 'asked', log: 'logged' };
const INDENT = ' '.repeat(16);

function describe(attempt: Attempt, kind: ControlResult['kind'], style: Style): string {
  switch (attempt.kind) {
    case 'shell':
      return attempt.command;
    case 'write':
      return `write ${style.path(attempt.file)}${kind === 'write' ? '' : `: ${attempt.content.trim() || '(empty)'}`}`;
    case 'tool':
      return `${attempt.tool} ${JSON.stringify(attempt.input)}`;
    case 'stop':
      return `stop with the work ${attempt.work}`;
  }
}

function renderExercise(
  { expected, got, attempt, detail }: ExerciseResult,
  { mode, kind }: ControlResult,
  style: Style,
): string[] {
  const { colors, width } = style;
  const word = (outcome: string) => (outcome === 'refused' ? REFUSAL[mode] : outcome);
  const mark = got === expected ? colors.green('ok  ') : colors.red('FAIL');
  const line = `  ${mark} ${word(got).padEnd(9)}${clip(printableLine(describe(attempt, kind, style)), width - INDENT.length)}`;
  if (got === expected) return [line];
  const why =
    got === 'error'
      ? 'Nothing is proven.'
      : `It should have ${expected === 'passed' ? 'passed' : `been ${word(expected)}`}.`;
  return [line, ...wrap(printable(`${why} ${detail ?? ''}`), width, INDENT)];
}

function renderControl(control: ControlResult, style: Style): string[] {
  const { colors, width } = style;
  const { id, context, why, exercises } = control;
  return [
    `${colors.bold(printableLine(id))}  ${colors.dim(showPlace(style, control) + (context ? `, as in ${printableLine(context)}` : ''))}`,
    ...(why === undefined ? [] : wrap(why, width, '       skipped  ', INDENT).map((line) => colors.yellow(line))),
    ...exercises.flatMap((exercise) => renderExercise(exercise, control, style)),
  ];
}

function tally(controls: readonly ControlResult[]): string {
  const count = (wanted: string) => controls.filter(({ status }) => status === wanted).length;
  const others = ['failed', 'skipped'].flatMap((status) => (count(status) > 0 ? `, ${count(status)} ${status}` : []));
  if (count('skipped') === controls.length) return 'no control was exercised';
  return `${count('held')} of ${counted(controls.length, 'control')} held${others.join('')}`;
}

function renderWiring({ name, live, verified, installed, why, remedy }: Wiring, style: Style): string[] {
  const { green, red, yellow } = style.colors;
  const caveat = verified ? undefined : 'Run as documented, not verified on the host.';
  if (live) return hostLines(name, green('refused one call and passed another'), caveat, style);
  return installed
    ? hostLines(name, red('not working'), `${why} ${remedy}`, style)
    : hostLines(name, yellow('not installed'), remedy, style);
}

function conclusion({ passed, controls, hosts, live = [] }: DrillReport): string {
  const onHosts = live.map((run) => `; on ${run.name}, ${tally(run.controls)}`).join('');
  const counts = `${tally(controls)}${onHosts}`;
  const broken = hosts.filter((host) => host.installed && !host.live).map(({ name }) => name);
  if (broken.length > 0) return `Failed: the hook does not work on ${listed(broken)}. In the gate itself, ${counts}.`;
  if (!hosts.some(({ installed }) => installed))
    return `Failed: the gate is not installed, so nothing is enforced yet. In the gate itself, ${counts}.`;
  return `${passed ? 'Passed' : 'Failed'}: ${counts}.`;
}

export function renderDrill(report: DrillReport, style: Style): string[] {
  const { controls, hosts, live = [] } = report;
  const { colors, width } = style;
  if (controls.length === 0) {
    return [
      'Failed: there is no control here, so nothing was exercised.',
      '`rulehold init` proposes some from your rules.',
    ];
  }
  return [
    ...controls.flatMap((control) => renderControl(control, style)),
    '',
    colors.bold('The installed hook'),
    ...hosts.flatMap((host) => renderWiring(host, style)),
    ...live.flatMap((run) => [
      '',
      colors.bold(`${run.name} ${run.version} with a scripted stand-in model, judged by side effects`),
      ...run.controls.flatMap((control) => renderControl(control, style)),
    ]),
    '',
    ...wrap(conclusion(report), width),
  ];
}
