import { createRequire } from 'node:module';
import path from 'node:path';
import { codeOf, messageOf, RuleholdError } from '../../../system/errors.ts';
import { valueAt } from '../../../system/values.ts';
import { shortened } from '../../../system/words.ts';
import { SYNTAX_ERROR, type TextFinding } from '../finding.ts';
import type { LintRequest, WorkerReply } from './messages.ts';
import { Overlay } from './overlay.ts';
import { watchSetup } from './setup.ts';

interface Message {
  ruleId: string | null;
  message: string;
  fatal?: boolean;
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

interface Eslint {
  isPathIgnored: (file: string) => Promise<boolean>;
  calculateConfigForFile: (file: string) => Promise<unknown>;
  lintText: (text: string, options: { filePath: string }) => Promise<{ messages: Message[] }[]>;
}

interface EslintClass {
  new (options: object): Eslint;
  version: string;
}

const TYPESCRIPT = /[/\\]lib[/\\](?:typescript|tsserverlibrary)\.js$/;
const PARSER_CACHES = /[/\\]typescript-estree[/\\]dist[/\\]clear-caches\.js$/;
// Beyond this many changed files, as after a checkout, starting again is quicker than sending each.
const MOST_RESENT = 30;

async function loadEslint(require: NodeJS.Require, folder: string) {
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
function typeSourceOf(config: unknown): string | undefined {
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

/** The project's ESLint, kept in step with the disk and with each request so that it answers as a new one would. */
export function warmLinter(folder: string): (request: LintRequest) => Promise<WorkerReply> {
  const require = createRequire(path.join(folder, 'package.json'));
  const loaded = (name: RegExp) =>
    Object.keys(require.cache).flatMap((file) => (name.test(file) ? require.cache[file]?.exports : []));
  const overlay = new Overlay();
  const setup = watchSetup(() => Object.keys(require.cache));
  const typeSources = new Set<string>();
  let engines: Awaited<ReturnType<typeof loadEslint>> | undefined;

  const attachOverlay = () =>
    loaded(TYPESCRIPT).filter((library) => library?.sys && overlay.attach(library)).length > 0;

  function startAgain(): void {
    for (const caches of loaded(PARSER_CACHES)) caches.clearCaches();
    overlay.forget();
    typeSources.clear();
  }

  /** The parser learns of a new text only by being given it. False if that cannot be done for this file. */
  async function resend(parser: Eslint, file: string): Promise<boolean> {
    if (await parser.isPathIgnored(file)) return false;
    if (!typeSources.has(typeSourceOf(await parser.calculateConfigForFile(file)) ?? '')) return false;
    const results = await parser.lintText(overlay.handOver(file) ?? '', { filePath: file });
    return results.every(({ messages }) => messages.every(({ fatal, line }) => !fatal || line));
  }

  async function catchUp(parser: Eslint, first: string | undefined): Promise<void> {
    const drift = overlay.isConsulted ? overlay.drift() : 'layout';
    if (drift === 'layout') return startAgain();
    const { texts } = drift;
    if (texts.length > (typeSources.size > 1 ? 0 : MOST_RESENT)) return startAgain();
    for (const file of texts) if (file !== first && !(await resend(parser, file))) return startAgain();
  }

  async function lint(request: LintRequest): Promise<TextFinding[]> {
    const isFirst = engines === undefined;
    overlay.texts = new Map(request.texts.map(([file, text]) => [file, text ?? undefined]));
    setup.noteFoldersOf(request.files);
    engines ??= await loadEslint(require, folder);
    const eslint = request.ignoreSuppressions ? engines.unsuppressed : engines.usual;
    const sources = new Map<string, string | undefined>();
    for (const file of request.files) {
      if (!(await eslint.isPathIgnored(file)))
        sources.set(file, typeSourceOf(await eslint.calculateConfigForFile(file)));
    }
    if (isFirst) setup.noteLoadedCode();
    attachOverlay();

    const typed = [...sources.keys()].filter((file) => sources.get(file));
    if (typed.length > 0) {
      for (const file of typed) typeSources.add(sources.get(file) ?? '');
      await catchUp(engines.parseOnly, typed[0]);
    }
    const findings: TextFinding[] = [];
    for (const [file, source] of sources) {
      if (source) typeSources.add(source);
      const text = source ? overlay.handOver(file) : overlay.textOf(file);
      const results = await eslint.lintText(text ?? '', { filePath: file });
      for (const message of results.flatMap(({ messages }) => messages)) findings.push(findingOf(file, message));
    }
    // A parser that loads TypeScript only when it first parses has just read the disk.
    return attachOverlay() ? lint(request) : findings;
  }

  return async (request) => {
    if (setup.hasChanged()) return 'outdated';
    try {
      return { findings: await lint(request) };
    } catch (error) {
      const said = shortened(messageOf(error).trim().replace(/\s+/g, ' '), 500);
      return { failure: error instanceof RuleholdError ? said : `ESLint failed: ${said}` };
    }
  };
}
