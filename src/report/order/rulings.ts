import type { MemoryConflict } from '../../policy/order/memories.ts';
import { dateNote } from '../../policy/order/memory-log.ts';
import type { SplitMessage } from '../../policy/order/pasted.ts';
import type { Resolution, Standing } from '../../policy/order/resolve.ts';
import { remedyFor, type ScenarioResult } from '../../policy/order/scenarios.ts';
import { counted, shortened } from '../../system/words.ts';
import { padded, printable, printableLine, showPlace, type Style, wrap } from '../terminal.ts';

const LABEL_WIDTH = 11;
const MARGIN = ' '.repeat(LABEL_WIDTH);

/** A label, an instruction beside it, and a remark below. */
function entry(label: string, text: string, remark: string, { colors, width }: Style): string[] {
  return [
    ...wrap(printableLine(shortened(text, 300)), width, padded(label, LABEL_WIDTH), MARGIN),
    ...wrap(printableLine(remark), width, MARGIN).map(colors.dim),
  ];
}

function originNote({ directive: { from, line }, tier }: Standing, style: Style): string {
  const origin = from && (line === undefined ? from : showPlace(style, { file: from, line }));
  const rank = tier ? `tier ${tier.rank}, ${tier.name}` : 'in no tier';
  return origin === undefined || origin === tier?.name ? rank : `${origin} (${rank})`;
}

export function renderResolution(resolution: Resolution, style: Style): string[] {
  const { subject, winner, undecided, losers, ignored, why } = resolution;
  const { colors, width } = style;
  const line = (label: string, standing: Standing, more = '') =>
    entry(label, standing.instruction, originNote(standing, style) + more, style);
  return [
    ...(subject === undefined ? [] : [colors.bold(printableLine(subject))]),
    ...(winner ? line(colors.green('Wins'), winner) : []),
    ...undecided.flatMap((standing) => line(colors.yellow('Undecided'), standing)),
    ...losers.flatMap((loser) =>
      line(colors.red('Loses'), loser, `; ${showPlace(style, loser.place)} puts ${loser.why}`),
    ),
    ...ignored.flatMap(({ text }) => entry('Ignored', text, 'pasted text has no authority', style)),
    ...(winner ? [] : wrap(`The order does not decide: ${why}.`, width)),
  ];
}

function scenarioLines(result: ScenarioResult, style: Style): string[] {
  const { colors, width } = style;
  const { name, passed, expected, actual, why } = result;
  const indent = ' '.repeat(6);
  const title = wrap(
    printableLine(name),
    width,
    passed ? `${colors.green('pass')}  ` : `${colors.red('FAIL')}  `,
    indent,
  );
  if (passed) return title;
  const detail = `${showPlace(style, result)}: expected ${expected}, but got ${actual} (${why}).`;
  return [
    ...title,
    ...wrap(printableLine(detail), width, indent),
    ...wrap(`${colors.green('→')} ${remedyFor(result)}`, width, indent, `${indent}  `),
  ];
}

export function renderScenarios(results: readonly ScenarioResult[], style: Style): string[] {
  const passed = results.filter((result) => result.passed).length;
  return [
    ...results.flatMap((result) => scenarioLines(result, style)),
    '',
    `${passed} of ${counted(results.length, 'scenario')} passed.`,
  ];
}

export function renderPasted({ instruction, parts }: SplitMessage, { colors }: Style): string[] {
  const indented = (text: string) => printable(text).replace(/^(?=.)/gm, '  ');
  return [
    colors.bold("The author's words"),
    instruction === '' ? colors.dim('  none') : indented(instruction),
    ...parts.flatMap(({ kind, text, line, closed }) => [
      '',
      `${colors.bold('Pasted')} ${colors.dim(`(${closed ? '' : 'unclosed '}${kind}, line ${line})`)}`,
      indented(text),
    ]),
    ...(parts.length === 0 ? ['', 'Nothing is marked as pasted, which does not prove that nothing was.'] : []),
  ];
}

export function renderMemoryConflict(
  { subject, memories, decided, why, logged }: MemoryConflict,
  style: Style,
): string[] {
  const { colors, width } = style;
  const labels = decided ? [colors.green('Applies'), colors.red('Retire?')] : [];
  return [
    ...wrap(`${colors.bold(printableLine(subject))}: ${why}${logged ? ' (logged)' : ''}`, width),
    ...memories.flatMap((memory, index) => {
      const remark = `${showPlace(style, memory)} (${dateNote(memory)})`;
      return entry(labels[index] ?? colors.yellow('Undecided'), memory.text, remark, style);
    }),
    '',
  ];
}
