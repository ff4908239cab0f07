import { counted } from '../../system/words.ts';
import type { Style } from '../terminal.ts';

/** The first `most` items, unless that would hide just one. */
export function firstOf<Item>(
  items: readonly Item[],
  most: number,
): { shown: readonly Item[]; hidden: readonly Item[] } {
  const end = items.length <= most + 1 ? items.length : most;
  return { shown: items.slice(0, end), hidden: items.slice(end) };
}

export const andMore = (hidden: readonly unknown[], noun: string, { colors }: Style): string[] =>
  hidden.length === 0 ? [] : [colors.dim(`  … and ${counted(hidden.length, `more ${noun}`)} (--all)`)];

/** A titled block; nothing if it has no lines. */
export function section(title: string, remark: string, lines: readonly string[], { colors }: Style): string[] {
  if (lines.length === 0) return [];
  return ['', remark === '' ? colors.bold(title) : `${colors.bold(title)}  ${colors.dim(remark)}`, ...lines];
}
