import type { Place } from '../model/place.ts';

const [NUMBERS, PLURALS] = [new Intl.NumberFormat('en'), new Intl.PluralRules('en')];

export const figure = (number: number): string => NUMBERS.format(number);

export const count = (number: number, noun: string): string =>
  `${figure(number)} ${noun}${PLURALS.select(number) === 'one' ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const placeName = (place: Place): string => [place.file, place.line].join(':');

export const moment = (time: string): string =>
  new Date(time).toLocaleString('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

/** As one word of a command line that a person will paste. */
export const shellWord = (word: string): string =>
  /^[\w~./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** The words of a search. Each must occur, in any order and letter case. */
export const termsOf = (query = ''): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);

export const hasAll = (terms: readonly string[], lowered: string): boolean =>
  terms.every((term) => lowered.includes(term));
