/** The entries of a list written as "a, b, c". */
export const entriesOf = (list: string): string[] =>
  list
    .split(',')
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** The rows of a table written one a line. */
export const rowsOf = (table: string): string[] => table.trim().split(/\s*\n\s*/);
