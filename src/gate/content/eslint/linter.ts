import { createRequire } from 'node:module';
import path from 'node:path';
import { messageOf, RuleholdError } from '../../../system/errors.ts';
import { shortened } from '../../../system/words.ts';
import type { TextFinding } from '../finding.ts';
import { type Engines, type Eslint, findingsIn, loadEngines, typeSourceOf } from './engine.ts';
import type { LintRequest, WorkerReply } from './messages.ts';
import { Overlay } from './overlay.ts';
import { watchSetup } from './setup.ts';

const TYPESCRIPT = /[/\\]lib[/\\](?:typescript|tsserverlibrary)\.js$/;
const PARSER_CACHES = /[/\\]typescript-estree[/\\]dist[/\\]clear-caches\.js$/;
// Beyond this many changed files, as after a checkout, starting again is quicker than sending each.
const MOST_RESENT = 30;
const MOST_REMEMBERED = 4;

interface Answer {
  eslint: Eslint;
  file: string;
  text: string;
  findings: TextFinding[];
}

/** The project's ESLint, kept in step with the disk and with each request so that it answers as a new one would. */
export class WarmLinter {
  readonly #folder: string;
  readonly #require: NodeJS.Require;
  readonly #overlay = new Overlay();
  readonly #setup = watchSetup(() => Object.keys(this.#require.cache));
  readonly #typeSources = new Set<string>();
  #engines: Engines | undefined;
  /** For one file, while no other has changed. In a run of edits, each one's old text was the last one's new text. */
  #recent: Answer[] = [];

  constructor(folder: string) {
    this.#folder = folder;
    this.#require = createRequire(path.join(folder, 'package.json'));
  }

  async answer(request: LintRequest): Promise<WorkerReply> {
    if (this.#setup.hasChanged()) return 'outdated';
    try {
      return { findings: await this.#lint(request) };
    } catch (error) {
      const said = shortened(messageOf(error).trim().replace(/\s+/g, ' '), 500);
      return { failure: error instanceof RuleholdError ? said : `ESLint failed: ${said}` };
    }
  }

  async #lint(request: LintRequest): Promise<TextFinding[]> {
    const isFirst = this.#engines === undefined;
    this.#overlay.texts = new Map(request.texts.map(([file, text]) => [file, text ?? undefined]));
    this.#setup.noteFoldersOf(request.files);
    const engines = (this.#engines ??= await loadEngines(this.#require, this.#folder));
    const eslint = request.ignoreSuppressions ? engines.unsuppressed : engines.usual;
    const sources = new Map<string, string | undefined>();
    for (const file of request.files) {
      if (!(await eslint.isPathIgnored(file))) sources.set(file, await typeSourceOf(eslint, file));
    }
    if (isFirst) this.#setup.noteLoadedCode();
    this.#attachOverlay();

    // A remembered answer leaves the parser with another text of that file, which a second file must not see.
    if (sources.size > 1) this.#recent = [];
    const firstTyped = [...sources].find(([, source]) => source)?.[0];
    if (firstTyped !== undefined) await this.#catchUp(engines.parseOnly, firstTyped);
    const findings: TextFinding[][] = [];
    for (const [file, source] of sources) {
      if (source) this.#typeSources.add(source);
      findings.push(
        await (source ? this.#lintTyped(eslint, file) : findingsIn(eslint, file, this.#overlay.textOf(file) ?? '')),
      );
    }
    // A parser that loads TypeScript only when it first parses has just read the disk.
    return this.#attachOverlay() ? this.#lint(request) : findings.flat();
  }

  async #lintTyped(eslint: Eslint, file: string): Promise<TextFinding[]> {
    const text = this.#overlay.textOf(file) ?? '';
    const known = this.#recent.find(
      (answer) => answer.eslint === eslint && answer.file === file && answer.text === text,
    );
    if (known) return known.findings;
    const findings = await findingsIn(eslint, file, this.#overlay.handOver(file) ?? '');
    const earlier = this.#recent.filter((answer) => answer.file === file);
    this.#recent = [{ eslint, file, text, findings }, ...earlier].slice(0, MOST_REMEMBERED);
    return findings;
  }

  /** Brings the parser up to date on every file but `next`, which it is about to be given. */
  async #catchUp(parser: Eslint, next: string): Promise<void> {
    const drift = this.#overlay.isConsulted ? this.#overlay.drift() : 'layout';
    if (drift === 'layout') return this.#startAgain();
    if (drift.texts.length > (this.#typeSources.size > 1 ? 0 : MOST_RESENT)) return this.#startAgain();
    for (const file of drift.texts.filter((stale) => stale !== next)) {
      this.#recent = [];
      if (!(await this.#resend(parser, file))) return this.#startAgain();
    }
  }

  /** The parser learns of a new text only by being given it. False if that cannot be done for this file. */
  async #resend(parser: Eslint, file: string): Promise<boolean> {
    if (await parser.isPathIgnored(file)) return false;
    if (!this.#typeSources.has((await typeSourceOf(parser, file)) ?? '')) return false;
    return findingsIn(parser, file, this.#overlay.handOver(file) ?? '').then(
      () => true,
      () => false,
    );
  }

  #startAgain(): void {
    for (const caches of this.#loaded(PARSER_CACHES)) caches.clearCaches();
    this.#overlay.forget();
    this.#typeSources.clear();
    this.#recent = [];
  }

  /** The copies that the configuration really loaded, wherever the package manager keeps them. */
  #loaded(name: RegExp) {
    const { cache } = this.#require;
    return Object.keys(cache).flatMap((file) => (name.test(file) ? cache[file]?.exports : []));
  }

  /** True if there was a new copy of TypeScript. */
  #attachOverlay(): boolean {
    return this.#loaded(TYPESCRIPT).filter((library) => library?.sys && this.#overlay.attach(library)).length > 0;
  }
}
