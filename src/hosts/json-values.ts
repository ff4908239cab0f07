import { parseJson } from '../system/structured.ts';
import { splitLines } from '../system/text.ts';
import { isRecord, stringAt, valueAt } from '../system/values.ts';

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

export function numberAt(value: unknown, ...keys: string[]): number | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'number' ? found : undefined;
}

export function recordAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = valueAt(value, ...keys);
  return isRecord(found) ? found : {};
}

/** The text of message content, which every API gives as a string or as a list of parts. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  return listAt(content)
    .flatMap((part) => stringAt(part, 'text') ?? [])
    .join('\n');
}

/** The JSON objects among a host's lines of output. */
export const eventsIn = (output: string): Record<string, unknown>[] =>
  splitLines(output)
    .filter((line) => line.startsWith('{'))
    .map((line) => parseJson(line).value)
    .filter(isRecord);
