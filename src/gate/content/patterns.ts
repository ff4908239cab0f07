import path from 'node:path';
import type { Guard } from '../../model/control.ts';
import { messageOf, RuleholdError } from '../../system/errors.ts';
import { splitLines } from '../../system/text.ts';
import type { TextFinding } from './finding.ts';
import { regexMatches } from './regex.ts';

const LANGUAGES: [RegExp, string][] = [
  [/^\.[cm]?ts$/, 'TypeScript'],
  [/^\.tsx$/, 'Tsx'],
  [/^\.(?:[cm]?js|jsx)$/, 'JavaScript'],
  [/^\.css$/, 'Css'],
  [/^\.html?$/, 'Html'],
];

interface Match {
  line: number;
  column: number;
  text: string;
}

async function syntaxMatches(pattern: string, file: string, text: string): Promise<Match[]> {
  const extension = path.extname(file).toLowerCase();
  const language = LANGUAGES.find(([extensions]) => extensions.test(extension))?.[1];
  if (language === undefined) return [];
  try {
    const { parse } = await import('@ast-grep/napi');
    const nodes = parse(language, text).root().findAll(pattern);
    return nodes.map((node) => {
      const { line, column } = node.range().start;
      return { line: line + 1, column: column + 1, text: node.text() };
    });
  } catch (error) {
    throw new RuleholdError(`ast-grep could not search for \`${pattern}\`: ${splitLines(messageOf(error))[0]}`, {
      cause: error,
    });
  }
}

/** Every match of a content control in one text. */
export async function contentFindings(
  { regex, pattern }: Extract<Guard, { kind: 'content' }>,
  file: string,
  text: string,
  deadline: number,
): Promise<TextFinding[]> {
  const located = (matches: Match[], rule: string, message: string) =>
    matches.map(({ line, column, text: found }) => {
      const endColumn = /[\r\n]/.test(found) ? undefined : column + found.length;
      return { file, line, column, endColumn, rule, message };
    });
  return [
    ...(regex === undefined ? [] : located(regexMatches(regex, text, deadline), 'regex', `Matches /${regex}/.`)),
    ...(pattern === undefined
      ? []
      : located(await syntaxMatches(pattern, file, text), 'pattern', `Matches \`${pattern}\`.`)),
  ];
}
