import { parseDocument } from 'yaml';
import { splitFrontMatter } from '../../markdown/front-matter.ts';
import { RuleholdError } from '../../system/errors.ts';
import { lineAt, splitLines } from '../../system/text.ts';
import { isRecord, memoize } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { withCommas } from '../../system/words.ts';
import { MAX_YAML_DEPTH, tooDeepAt } from '../../system/yaml-depth.ts';
import type { HostText } from './text.ts';

/** A file's front matter. */
export interface Fields {
  /** Where the YAML is not valid, each `key: value` line taken as a string. */
  values: Record<string, unknown>;
  form: 'valid' | 'invalid' | 'absent';
  lineOf: (key: string) => number;
  bodyLine: number;
}

// The search for repeated keys takes time in the square of their number.
const MOST_LINES = 2000;

function requireWithinLimits(file: string, yaml: string): void {
  const refuse = (line: number, what: string) =>
    new RuleholdError(`Its front matter ${what}, the most that rulehold reads.`, {
      file,
      line,
      remedy: 'Keep only a few plain fields between the --- lines.',
    });
  if (splitLines(yaml).length > MOST_LINES) throw refuse(1, `is over ${withCommas(MOST_LINES)} lines`);
  const deepAt = tooDeepAt(yaml);
  if (deepAt !== undefined) throw refuse(lineAt(yaml, deepAt) + 1, `is nested over ${MAX_YAML_DEPTH} deep`);
}

function strictValues(yaml: string): Record<string, unknown> | undefined {
  try {
    const document = parseDocument(yaml, { logLevel: 'silent' });
    const value: unknown = document.errors.length === 0 ? (document.toJS() ?? {}) : undefined;
    return isRecord(value) ? value : undefined;
  } catch {
    // An unquoted glob reads as an alias, and fails only here.
    return undefined;
  }
}

function readFields(text: string, file: string): Fields {
  const { yaml, bodyLine } = splitFrontMatter(text);
  if (yaml === undefined) return { values: {}, form: 'absent', lineOf: () => 1, bodyLine };
  requireWithinLimits(file, yaml);
  const pairs = splitLines(yaml).flatMap((written, index) => {
    const [, key, rest = ''] = /^([\w-]+)[ \t]*:(.*)/.exec(written) ?? [];
    return key === undefined ? [] : [{ key, line: index + 2, value: rest.trim().replace(/^(["'])(.*)\1$/, '$2') }];
  });
  const strict = strictValues(yaml);
  return {
    values: strict ?? Object.fromEntries(pairs.map(({ key, value }) => [key, value])),
    form: strict ? 'valid' : 'invalid',
    lineOf: (key) => pairs.find((pair) => pair.key === key)?.line ?? 1,
    bodyLine,
  };
}

const readerOf = weakMemo(({ text }: HostText) => memoize((file: string) => readFields(text, file)));

export const fieldsOf = (content: HostText, file: string): Fields => readerOf(content)(file);

/** Splits `*.py, *.{js,ts}` at the commas outside braces. */
export function splitPatterns(written: string): string[] {
  const patterns = [''];
  let depth = 0;
  for (const character of written) {
    if (character === '{') depth++;
    if (character === '}' && depth > 0) depth--;
    if (character === ',' && depth === 0) patterns.push('');
    else patterns[patterns.length - 1] += character;
  }
  return patterns.map((pattern) => pattern.trim()).filter((pattern) => pattern !== '');
}
