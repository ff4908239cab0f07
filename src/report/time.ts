import { printableLine } from './terminal.ts';

/** To the minute. A time that cannot be read is shown as it was written. */
export function shownTime(written = ''): string {
  const time = new Date(written);
  return Number.isNaN(time.getTime())
    ? printableLine(written)
    : `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
