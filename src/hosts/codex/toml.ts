import { parse, TomlError } from 'smol-toml';
import { splitLines } from '../../system/text.ts';
import { faulty, type SettingsContent } from '../loading/settings-file.ts';

const KEY_PART = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const DOTTED_KEY = String.raw`${KEY_PART}(?:\s*\.\s*${KEY_PART})*`;
const HEADER = new RegExp(String.raw`^\[(\[)?\s*(${DOTTED_KEY})\s*\]`);
const ASSIGNMENT = new RegExp(String.raw`^(${DOTTED_KEY})\s*=`);

const partsOf = (dotted: string): string[] =>
  (dotted.match(new RegExp(KEY_PART, 'g')) ?? []).map((part) =>
    part.startsWith('"') ? part.slice(1, -1).replaceAll('\\\\', '\\') : part.replace(/^'|'$/g, ''),
  );

const idOf = (keys: readonly (string | number)[]): string => keys.join('\0');

/** The line of every table and key of valid TOML, which the parser does not keep. */
function indexLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const lastItems = new Map<string, number>();
  let table: (string | number)[] = [];
  let openQuote: string | undefined;

  const note = (keys: (string | number)[], line: number): void => {
    for (let depth = 1; depth <= keys.length; depth++) {
      const id = idOf(keys.slice(0, depth));
      if (!lines.has(id)) lines.set(id, line);
    }
  };
  const enter = (parts: string[], addsItem: boolean): void => {
    table = [];
    for (const [depth, part] of parts.entries()) {
      const id = idOf([...table, part]);
      if (addsItem && depth === parts.length - 1) lastItems.set(id, (lastItems.get(id) ?? -1) + 1);
      const item = lastItems.get(id);
      table.push(...(item === undefined ? [part] : [part, item]));
    }
  };

  for (const [index, raw] of splitLines(text).entries()) {
    const line = raw.trim();
    if (openQuote !== undefined) {
      if (line.includes(openQuote)) openQuote = undefined;
      continue;
    }
    const [, addsItem, header] = HEADER.exec(line) ?? [];
    const [, key] = ASSIGNMENT.exec(line) ?? [];
    if (header !== undefined) enter(partsOf(header), addsItem !== undefined);
    if (header === undefined && key === undefined) continue;
    note(key === undefined ? table : [...table, ...partsOf(key)], index + 1);
    openQuote = ['"""', "'''"].find((quote) => line.split(quote).length === 2);
  }
  return lines;
}

// Dense TOML takes many times its size in memory.
const MOST_MIB = 4;

export function tomlSettings(text: string): SettingsContent {
  if (text.length > MOST_MIB * 2 ** 20) {
    return faulty({
      what: `is over ${MOST_MIB} MiB, the most TOML that rulehold reads`,
      remedy: 'Keep only settings in it.',
    });
  }
  let lines: Map<string, number> | undefined;
  const lineOf = (...keys: (string | number)[]): number => {
    lines ??= indexLines(text);
    for (let depth = keys.length; depth > 0; depth--) {
      const line = lines.get(idOf(keys.slice(0, depth)));
      if (line !== undefined) return line;
    }
    return 1;
  };
  try {
    return { value: parse(text, { integersAsBigInt: 'asNeeded' }), lineOf };
  } catch (error) {
    const line = error instanceof TomlError ? error.line : 1;
    return faulty({ line, what: 'is not valid TOML', remedy: 'Mend that line.' });
  }
}
