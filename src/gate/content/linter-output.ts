import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { splitLines } from '../../system/text.ts';
import { isRecord, valueAt } from '../../system/values.ts';
import { SYNTAX_ERROR, type TextFinding } from './finding.ts';

type Reported = Omit<TextFinding, 'file'>;

// Where Ruff, ESLint, Pylint, ShellCheck, Stylelint, RuboCop, Semgrep, oxlint and SARIF keep each field.
const FIELDS = {
  line: ['line', 'location.row', 'location.line', 'start.line', 'region.startLine', 'span.line', 'line_number'],
  column: ['column', 'location.column', 'start.col', 'region.startColumn', 'span.column', 'column_number'],
  endLine: ['endLine', 'end_location.row', 'end.line', 'region.endLine'],
  endColumn: ['endColumn', 'end_location.column', 'end.col', 'region.endColumn'],
  rule: ['ruleId', 'code', 'rule', 'symbol', 'cop_name', 'check_id'],
  message: ['message', 'message.text', 'text', 'extra.message'],
};

const SYNTAX_RULES = new Set(['invalid-syntax', 'E999', 'E0001']);
const UNNAMED = 'lint';
const LONGEST_LINE = 2000;
const DEEPEST = 6;

function fieldOf(record: object, name: keyof typeof FIELDS): string | undefined {
  const found = FIELDS[name]
    .map((keys) => valueAt(record, ...keys.split('.')))
    .find((value) => typeof value === 'string' || typeof value === 'number');
  return found === undefined ? undefined : String(found);
}

const firstOf = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);

function reported(line: string, column: string | undefined, rule: string | undefined, message: string): Reported {
  const name = SYNTAX_RULES.has(rule ?? '') ? SYNTAX_ERROR : (rule ?? UNNAMED);
  return { line: Math.max(1, Number(line) || 1), column: Math.max(1, Number(column) || 1), rule: name, message };
}

function fromJson(value: unknown, depth = 0): Reported[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fromJson(item, depth + 1));
  if (!isRecord(value)) return [];
  const region = valueAt(firstOf(value['locations']), 'physicalLocation', 'region');
  const record = { region, span: valueAt(firstOf(value['labels']), 'span'), ...value };
  const [line, message] = [fieldOf(record, 'line'), fieldOf(record, 'message')];
  if (line === undefined || message === undefined) {
    return Object.values(value).flatMap((inner) => fromJson(inner, depth + 1));
  }
  const rule = value['fatal'] === true ? SYNTAX_ERROR : fieldOf(record, 'rule');
  const endColumn = fieldOf(record, 'endLine') === line ? Number(fieldOf(record, 'endColumn')) || undefined : undefined;
  return [{ ...reported(line, fieldOf(record, 'column'), rule, message), endColumn }];
}

function parsedJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Splits `F401 [*] unused`, `Unused [no-unused-vars]` and the like into a rule and a message. */
function described(line: string, column: string | undefined, text: string): Reported {
  const leading = /^([A-Z]+\d+|invalid-syntax):? (?:\[\*\] )?/.exec(text);
  if (leading) return reported(line, column, leading[1], text.slice(leading[0].length));
  const trailing = / \[([\w@/-]+)\]$/.exec(text);
  return reported(line, column, trailing?.[1], text.slice(0, trailing?.index));
}

function fromAnnotation(text: string): Reported | undefined {
  const [, properties, message = ''] = /^::(?:error|warning|notice) (.*?)::(.*)$/.exec(text) ?? [];
  const property = (name: string) => new RegExp(`(?:^|,)${name}=([^,]*)`).exec(properties ?? '')?.[1];
  const line = property('line');
  return line === undefined ? undefined : reported(line, property('col'), property('title'), message);
}

function fromLines(lines: string[], file: string): Reported[] {
  // A stack trace also has `file:line` in it, so the name must be the linted file's or stand for standard input.
  const isOurs = (name: string) => name.endsWith(path.basename(file)) || /^(?:-|[<(]?stdin[>)]?|<text>)$/.test(name);
  return lines.flatMap((text, index) => {
    const framed = /^\s*--> .*:(\d+):(\d+)$/.exec(text);
    if (framed?.[1]) return described(framed[1], framed[2], lines[index - 1] ?? '');
    const [, name = '', line, column, rest = ''] = /^(\S.*?):(\d+)(?::(\d+))?:? +(\S.*)$/.exec(text) ?? [];
    const plain = line !== undefined && isOurs(name) ? described(line, column, rest) : undefined;
    return fromAnnotation(text) ?? plain ?? fromJson(parsedJson(text));
  });
}

/** Reads JSON, JSON lines, SARIF, GitHub annotations, `file:line:column: message`, and frames with `-->`. */
export function readLinterOutput(output: string, file: string): TextFinding[] {
  const json = parsedJson(output);
  const lines = () => splitLines(stripVTControlCharacters(output)).map((line) => line.slice(0, LONGEST_LINE));
  return (json === undefined ? fromLines(lines(), file) : fromJson(json)).map((finding) => ({ file, ...finding }));
}
