import type { Check, CheckExample } from '../checks/check.ts';
import { printable, type Style, table, wrap } from './terminal.ts';

/** An example's file as its reader would know it. */
export const examplePath = (name: string): string =>
  name
    .replace(/^repo\//, '')
    .replace(/^home\//, '~/')
    .replace(/^etc\//, '/etc/');

const MOST_EXAMPLE_LINES = 24;

/** An example's text, with filler that only makes a file large left out. */
export function exampleLines(text: string): string[] {
  const readable = text
    .replace(/\{\{REPEAT:(\d+):[^}]*\}\}/g, '(… $1 times the same filler …)\n')
    .replaceAll('\r', '␍');
  const lines = printable(readable).trimEnd().split('\n');
  const hidden = lines.length - MOST_EXAMPLE_LINES;
  return hidden > 0 ? [...lines.slice(0, 4), `(… ${lines.length - 6} more lines …)`, ...lines.slice(-2)] : lines;
}

/** The good example without the files that the bad one has too. */
export const mendedFiles = ({ bad, good }: Check): CheckExample['files'] =>
  Object.fromEntries(Object.entries(good.files).filter(([name, text]) => bad.files[name] !== text));

export const removedFiles = ({ bad, good }: Check): string[] =>
  Object.keys(bad.files)
    .filter((name) => !(name in good.files))
    .map(examplePath);

function renderFiles(files: CheckExample['files'], { colors }: Style): string[] {
  return Object.entries(files).flatMap(([name, text]) => [
    `  ${colors.underline(examplePath(name))}`,
    ...exampleLines(text).map((line) => `    ${line}`.trimEnd()),
  ]);
}

export function renderExplanation(check: Check, style: Style): string[] {
  const { colors, width } = style;
  return [
    `${colors.bold(check.id)} (${check.severity} by default)`,
    ...wrap(check.summary, width),
    '',
    ...wrap(check.explanation, width),
    '',
    colors.red('Reported'),
    ...renderFiles(check.bad.files, style),
    '',
    colors.green('Not reported, after these changes'),
    ...renderFiles(mendedFiles(check), style),
    ...removedFiles(check).map((file) => `  ${colors.underline(file)} is removed`),
  ];
}

export function renderCheckList(families: Record<string, Check[]>, { colors }: Style): string[] {
  return Object.entries(families).flatMap(([family, checks]) => [
    colors.bold(family),
    ...table(
      checks.map(({ id, severity }) => [id.padEnd(32), colors.dim(severity)]),
      { indent: '  ' },
    ),
    '',
  ]);
}
