import { printableLine } from './terminal.ts';

/** Text that Markdown shows as it stands, on one line. */
export const escaped = (text: string): string =>
  printableLine(text.replace(/\s+/g, ' ')).replace(/[\\`*_[\]<>|&~]/g, '\\$&');

export const tableRow = (cells: readonly string[]): string => `| ${cells.map(escaped).join(' | ')} |`;
