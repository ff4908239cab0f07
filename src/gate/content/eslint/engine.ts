import { codeOf, RuleholdError } from '../../../system/errors.ts';
import { valueAt } from '../../../system/values.ts';
import { SYNTAX_ERROR, type TextFinding } from '../finding.ts';

interface Message {
  ruleId: string | null;
  message: string;
  fatal?: boolean;
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

export interface Eslint {
  isPathIgnored: (file: string) => Promise<boolean>;
  calculateConfigForFile: (file: string) => Promise<unknown>;
  lintText: (text: string, options: { filePath: string }) => Promise<{ messages: Message[] }[]>;
}

interface EslintClass {
  new (options: object): Eslint;
  version: string;
}

export interface Engines {
  usual: Eslint;
  unsuppressed: Eslint;
  /** Runs no rule, where ESLint is new enough to allow that. */
  parseOnly: Eslint;
}

export async function loadEngines(require: NodeJS.Require, folder: string): Promise<Engines> {
  try {
    require.resolve('eslint');
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new RuleholdError(`ESLint is not installed in ${folder}. Install the project's dependencies.`);
  }
  const library = require('eslint');
  const ESLint: EslintClass = (await library.loadESLint?.({ cwd: folder })) ?? library.ESLint;
  const usual = new ESLint({ cwd: folder });
  return {
    usual,
    unsuppressed: new ESLint({ cwd: folder, allowInlineConfig: false }),
    parseOnly: Number.parseInt(ESLint.version) >= 9 ? new ESLint({ cwd: folder, ruleFilter: () => false }) : usual,
  };
}

/** How typescript-eslint gets a file's types. Each way keeps a picture of the project of its own. */
export async function typeSourceOf(eslint: Eslint, file: string): Promise<string | undefined> {
  const config = await eslint.calculateConfigForFile(file);
  const options = valueAt(config, 'languageOptions', 'parserOptions') ?? valueAt(config, 'parserOptions');
  return ['projectService', 'project'].find((name) => valueAt(options, name));
}

function findingOf(
  file: string,
  { ruleId, message, fatal, line, column = 1, endLine, endColumn }: Message,
): TextFinding {
  // Without a line it is no fault of the text, as when no tsconfig includes the file. No rule has run.
  if (fatal && !line) throw new Error(message);
  const rule = ruleId ?? (fatal ? SYNTAX_ERROR : 'eslint');
  return {
    file,
    line: line || 1,
    column: column || 1,
    endColumn: endLine === line ? endColumn : undefined,
    rule,
    message,
  };
}

export async function findingsIn(eslint: Eslint, file: string, text: string): Promise<TextFinding[]> {
  const results = await eslint.lintText(text, { filePath: file });
  return results.flatMap(({ messages }) => messages).map((message) => findingOf(file, message));
}
