import { parseDocument } from 'yaml';
import { numberLines, type SourceLine } from '../../../model/source.ts';
import { lineAt, splitLines } from '../../../system/text.ts';
import { isRecord } from '../../../system/values.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { tooDeepAt } from '../../../system/yaml-depth.ts';
import { decodeAsHost } from '../../loading/text.ts';

export interface Parts {
  whole: readonly SourceLine[];
  front: readonly SourceLine[];
  body: readonly SourceLine[];
}

export interface Fields {
  values: Record<string, unknown>;
  /** The line at which the YAML stops making sense. The host then sees no fields at all. */
  faultLine?: number;
}

/**
 * The host always decodes as UTF-8. Its front matter is looser than the usual kind: it ends at the next `---`,
 * even in the middle of a line.
 */
export const partsOf = weakMemo((bytes: Buffer): Parts => {
  const { text, lines: whole } = decodeAsHost(bytes);
  const start = /^---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  if (start === undefined || end < 0) return { whole, front: [], body: whole };
  const body = text.slice(end + 3).trimStart();
  return {
    whole,
    front: numberLines(text.slice(start, end), lineAt(text, start)),
    body: numberLines(body, lineAt(text, text.length - body.length)),
  };
});

/** The parsed value, or the index of the first faulty line. */
function parseYaml(text: string): { value: unknown } | { faultIndex: number } {
  const deepAt = tooDeepAt(text);
  if (deepAt !== undefined) return { faultIndex: lineAt(text, deepAt) - 1 };
  try {
    const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
    const [error] = document.errors;
    return error ? { faultIndex: lineAt(text, error.pos[0]) - 1 } : { value: document.toJS() };
  } catch {
    // A glob that starts with `*` is read as an alias, and fails only when it is resolved.
    const aliasIndex = splitLines(text).findIndex((line) => /^[\s-]*\*/.test(line));
    return { faultIndex: Math.max(0, aliasIndex) };
  }
}

const isQuoted = (value: string): boolean => /^["']/.test(value) && value.at(-1) === value[0];
const isList = (value: string): boolean => value.startsWith('[') && 'value' in parseYaml(value);

/** The host's second try: tabs become spaces, and a troublesome `key: value` is read as a string. */
function repaired(line: string): string {
  const [, key, value] = /^([A-Za-z_-]+):\s+(\S.*)$/.exec(line) ?? [];
  if (key === undefined || value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  if (isQuoted(value) || !/[{}[\]*&#!|>%@`]|: /.test(value) || isList(value)) return line;
  return `${key}: ${JSON.stringify(value)}`;
}

const PLAIN_LINE = /^(?:([A-Za-z][\w-]*):|( *)-)(?: (?:"([^"\\]*)"|([A-Za-z][^:#\t]{5,}))|)$/;

/** Most front matter is a few plain strings and lists of them. Reading those here spares warming up the parser. */
function plainValues(lines: readonly string[]): Record<string, unknown> | undefined {
  const values = new Map<string, string | string[]>();
  let list: { items: string[]; indent?: string } | undefined;
  for (const line of lines) {
    const [, key, indent, quoted, bare] = PLAIN_LINE.exec(line) ?? [];
    const value = quoted ?? bare?.trimEnd();
    if (key !== undefined) {
      list = value === undefined ? { items: [] } : undefined;
      values.set(key, value ?? list?.items ?? []);
    } else if (list && value !== undefined && (list.indent ??= indent) === indent) list.items.push(value);
    else return undefined;
  }
  return Object.fromEntries(values);
}

export const fieldsOf = weakMemo(({ front }: Parts): Fields => {
  const lines = front.map(({ text }) => text);
  const plain = plainValues(lines);
  if (plain) return { values: plain };
  const first = parseYaml(`${lines.join('\n')}\n`);
  const parsed = 'value' in first ? first : parseYaml(`${lines.map(repaired).join('\n')}\n`);
  if ('value' in parsed) return { values: isRecord(parsed.value) ? parsed.value : {} };
  return { values: {}, faultLine: (front[parsed.faultIndex] ?? front.at(-1))?.line };
});

export const lineOfField = ({ front }: Parts, key: string): number =>
  front.find(({ text }) => text.replace(/^[\s"']+/, '').startsWith(key))?.line ?? 1;
