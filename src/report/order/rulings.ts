import type { MemoryConflict } from '../../policy/order/memories.ts';
import { dateNote } from '../../policy/order/memory-log.ts';
import type { Resolution, Standing } from '../../policy/order/resolve.ts';
import { shortened } from '../../system/words.ts';
import { padded, printableLine, showPlace, type Style, wrap } from '../terminal.ts';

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

export function renderMemoryConflict(
  { subject, memories, decided, why, logged }: MemoryConflict,
  style: Style,
): string[] {
  const { colors, width } = style;
  const labels = decided ? [colors.green('Applies'), colors.red('Retire?')] : [];
  return [
    ...wrap(
      `Two memories disagree on ${colors.bold(printableLine(subject))}: ${why}${logged ? ' (logged)' : ''}`,
      width,
    ),
    ...memories.flatMap((memory, index) => {
      const remark = `${showPlace(style, memory)} (${dateNote(memory)})`;
      return entry(labels[index] ?? colors.yellow('Undecided'), memory.text, remark, style);
    }),
    '',
  ];
}
