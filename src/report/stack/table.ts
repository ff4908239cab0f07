import type { Stack } from '../../model/stack.ts';
import { fileByHostTable, type Reach } from '../../stack/table.ts';
import { tokensOf } from '../../stack/tokens.ts';
import { withCommas } from '../../system/words.ts';
import { clip, type Style, table } from '../terminal.ts';
import { andMore, firstOf } from './section.ts';

/** Short enough for six hosts in 80 columns. Any other reason shows as a dash. */
const CELLS: Partial<Record<Reach, string>> = {
  start: 'start',
  read: 'on read',
  cut: 'cut',
  shadowed: 'hidden',
  duplicate: 'copy',
  'on-request': 'asked',
  'outside-start': 'cd',
};

const LEGEND: Partial<Record<Reach, string>> = {
  shadowed: 'hidden: another file takes its place',
  duplicate: 'copy: the same text is already sent',
  'on-request': 'asked: only on request',
  'outside-start': 'cd: only if started in another folder',
};

function cell(reach: Reach | undefined, { colors }: Style): string {
  const word = reach && CELLS[reach];
  if (!word) return colors.dim('-');
  if (reach === 'start') return colors.green(word);
  return reach === 'cut' || reach === 'shadowed' ? colors.yellow(word) : word;
}

export function renderTable(stacks: readonly Stack[], most: number, style: Style): string[] {
  const { colors, width } = style;
  const { shown, hidden } = firstOf(fileByHostTable(stacks), most);
  const room = Math.max(16, width - 2 - stacks.reduce((used, { host }) => used + Math.max(host.length, 7) + 2, 0));
  const rows = shown.map(({ file, hosts }) => [
    clip(style.path(file), room, 'end'),
    ...stacks.map(({ host }) => cell(hosts[host], style)),
  ]);
  const totals = ['tokens sent', ...stacks.map(({ sent }) => withCommas(tokensOf(sent)))];
  const lines = table([['', ...stacks.map(({ host }) => colors.bold(host))], ...rows, totals], { indent: '  ' });
  const used = new Set(shown.flatMap(({ hosts }) => Object.values(hosts)));
  const legend = [...used].flatMap((reach) => LEGEND[reach] ?? []).map((entry) => colors.dim(`  ${entry}`));
  return [...lines.slice(0, -1), ...andMore(hidden, 'file', style), ...lines.slice(-1), ...legend];
}
