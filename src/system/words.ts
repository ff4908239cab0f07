/** "1 file", "2 files". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${withCommas(count)} ${count === 1 ? noun : plural}`;

// Intl would do, but loading its data costs more than a whole `show`.
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** "a", "a and b", "a, b and c". */
export const listed = (items: readonly string[], joiner = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}`;

export const shortened = (text: string, most: number): string =>
  text.length <= most
    ? text
    : `${text
        .slice(0, most - 1)
        .replace(/[\uD800-\uDBFF]$/, '')
        .trimEnd()}…`;
