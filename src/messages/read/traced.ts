import type { Place } from '../../model/place.ts';

/** Text that knows where each of its characters was written. */
export interface Traced {
  text: string;
  places: readonly Place[];
  /** It comes from a field of a reply that the host hands to the agent. */
  isReply?: boolean;
}

/** Something that a script prints. */
export interface Output {
  said: Traced;
  stream: 'out' | 'err';
  /** The highest status that the script can end with afterwards. One that is not known counts as 2. */
  status: number;
}

/** Variables that feed each other can double a text at each step. */
const LONGEST = 20_000;
const NOWHERE: Place = { file: '', line: 1 };

export const placeAt = ({ places }: Traced, offset: number): Place => places[offset] ?? places.at(-1) ?? NOWHERE;

/** Text that stands on one line, as a command in a settings file does. */
export const tracedAt = (text: string, place = NOWHERE): Traced => ({
  text,
  places: Array.from({ length: text.length }, () => place),
});

export const NOTHING = tracedAt('');

/** Stands for a value that only running the script would give. */
export const UNKNOWN = tracedAt('…');

export function tracedFile(file: string, content: string): Traced {
  const lines = content.split(/\r\n|\n/).map((text) => `${text}\n`);
  return {
    text: lines.join(''),
    places: lines.flatMap((text, index) => tracedAt(text, { file, line: index + 1 }).places),
  };
}

export const sliced = (whole: Traced, start: number, end?: number): Traced => ({
  ...whole,
  text: whole.text.slice(start, end),
  places: whole.places.slice(start, end),
});

export function joined(parts: readonly Traced[], separator = ''): Traced {
  const kept: Traced[] = [];
  let length = 0;
  for (const part of parts) {
    if (part.text === '' || length > LONGEST) continue;
    if (kept.length > 0) kept.push(tracedAt(separator, placeAt(part, 0)));
    kept.push(part);
    length += part.text.length;
  }
  return {
    text: kept.map(({ text }) => text).join(''),
    places: kept.flatMap(({ places }) => places),
    isReply: parts.some(({ isReply }) => isReply),
  };
}

/** Values of which any one may be meant. No sentence runs from one into the next. */
export const eitherOf = (parts: readonly Traced[]): Traced => joined(parts, '\n\n');

/** `pattern` must be global. */
export function replacedIn(whole: Traced, pattern: RegExp, by: (match: RegExpExecArray) => Traced | string): Traced {
  const parts: Traced[] = [];
  let from = 0;
  for (const match of whole.text.matchAll(pattern)) {
    const value = by(match);
    parts.push(sliced(whole, from, match.index));
    parts.push(typeof value === 'string' ? tracedAt(value, placeAt(whole, match.index)) : value);
    from = match.index + match[0].length;
  }
  return joined([...parts, sliced(whole, from)]);
}

const ESCAPES: Record<string, string> = { n: '\n', t: ' ', r: '', '\n': '' };

/** Reads backslash escapes as most languages do, and drops colour codes. */
export const unescaped = (text: Traced): Traced =>
  replacedIn(text, /\\(?:(?:033|e|x1b|u001b)\[[\d;]*m|([^]))/gi, ([, sign = '']) => ESCAPES[sign] ?? sign);

/** Puts `values` in for `%s` and `{}`. Those left over follow. */
export function formatted(format: Traced, values: readonly Traced[], slots = /%[-\d.]{0,6}[sdbq]|\{\w*\}/g): Traced {
  const rest = [...values];
  return joined([replacedIn(format, slots, () => rest.shift() ?? UNKNOWN), ...rest], '\n');
}

export const hasPlace = ({ file }: Place): boolean => file !== NOWHERE.file;
