import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import type { Source, SourceLine, Surprise } from '../../model/source.ts';
import { type FileSystem, isFailure, type ReadFailure } from '../../system/file-system.ts';
import { withCommas } from '../../system/words.ts';
import type { Loaded } from '../loader.ts';
import type { Explanation, Origin } from './loaded.ts';
import { importLost, meantImports, type Mention, targetOf } from './mentions.ts';
import { failed, type HostText, readAsHost, unreadable } from './text.ts';

/** How one host expands the imports of one top file. */
export interface ImportRules {
  /** What the host takes for imports, in order. */
  mentionsIn(content: HostText): readonly Mention[];
  /** The file that a mention names. */
  resolve(importer: string, mention: Mention): string;
  /** Why the host declines a target that exists, or `repeat` if it has sent it. `chain` is the imports now open. */
  decline(target: string, mention: Mention, chain: readonly string[]): Explanation | 'repeat' | undefined;
  /** Why something that is meant as an import is not one of `mentionsIn`. */
  malformed: Pick<Explanation, 'why' | 'remedy'>;
  /** `after` sends the imported files after the importer, last first. */
  placement: 'replacing' | 'beside' | 'after';
  /** What the host does to an `@word` that was never meant as an import, if it does not leave it alone. */
  mangles?(mention: Mention): string;
}

// Five levels of twenty imports each come to three million copies. Past these limits, the report says so and stops.
const MOST_IMPORTS = 2000;
const MOST_BYTES = 32 * 1024 * 1024;

interface Expansion extends Loaded {
  fs: FileSystem;
  rules: ImportRules;
  imports: number;
  bytes: number;
}

interface Visit {
  origin: Origin;
  content: HostText;
  importedBy: readonly Place[];
  chain: readonly string[];
}

const TOO_MANY: Explanation = {
  reason: 'unreadable',
  why: `The imports come to over ${withCommas(MOST_IMPORTS)} files or ${MOST_BYTES / 2 ** 20} MiB. The agent goes on expanding them; rulehold stops here.`,
  remedy: 'Import each file once.',
};

const FROM_HOME: Explanation = {
  reason: 'import-refused',
  why: 'This agent does not expand ~ in an import.',
  remedy: 'Copy the file beside the importer, or move its text into the agent’s personal file.',
};

const isSpent = ({ imports, bytes }: Expansion): boolean => imports > MOST_IMPORTS || bytes > MOST_BYTES;

function deadImport(failure: ReadFailure): Explanation {
  if (failure.problem === 'missing') {
    const remedy = 'Correct the path, which starts at the importing file’s folder.';
    return { reason: 'import-missing', why: 'There is no such file.', remedy };
  }
  if (failure.problem !== 'folder') return unreadable(failure);
  return {
    reason: 'import-refused',
    why: 'It is a folder, and only files are imported.',
    remedy: 'Import each file in it.',
  };
}

/** The visit that an import leads to, if it leads to one. */
function follow(expansion: Expansion, from: Visit, mention: Mention): Visit | Omission | 'repeat' {
  const { fs, rules } = expansion;
  const file = rules.resolve(from.origin.file, mention);
  const content = readAsHost(fs, file);
  if (isFailure(content)) return importLost(from.origin, mention, file, deadImport(content));
  const declined = rules.decline(file, mention, from.chain);
  if (declined) return declined === 'repeat' ? declined : importLost(from.origin, mention, file, declined);
  expansion.imports++;
  expansion.bytes += content.bytes.length;
  if (isSpent(expansion)) return importLost(from.origin, mention, file, TOO_MANY);
  return {
    origin: { ...from.origin, file, kind: 'import' },
    content,
    importedBy: [...from.importedBy, { file: from.origin.file, line: mention.line }],
    chain: [...from.chain, file],
  };
}

type Point = Pick<Mention, 'line' | 'start'>;

/** The text from one point up to another. Of a line that an import splits, a blank part is left out. */
function between(lines: readonly SourceLine[], from: Point, to: Point): SourceLine[] {
  return lines.slice(from.line - 1, to.line).flatMap((whole) => {
    const { line } = whole;
    if (line !== to.line && (line !== from.line || from.start === 0)) return [whole];
    const text = whole.text.slice(line === from.line ? from.start : 0, line === to.line ? to.start : undefined);
    return text.trim() === '' ? [] : [{ line, text }];
  });
}

const pointKey = ({ line, start }: Point): string => `${line}:${start}`;

function visit(expansion: Expansion, current: Visit): void {
  const { fs, rules, sources, omitted } = expansion;
  const { origin, content, importedBy } = current;
  const meant = new Map(meantImports(fs, origin.file, content).map((mention) => [pointKey(mention), mention]));
  const surprises: Surprise[] = [...content.surprises];
  const runs: Source[] = [];
  let from: Point = { line: 1, start: 0 };
  const sendUpTo = (to: Point, evenIfEmpty = false): void => {
    const lines = between(content.lines, from, to);
    if (!evenIfEmpty && lines.every(({ text }) => text.trim() === '')) return;
    const run = { ...origin, importedBy, lines, ...(runs.length > 0 && { continued: true }) };
    runs.push(run);
    sources.push(run);
  };
  const end = { line: content.lines.length + 1, start: 0 };
  const inPlace = rules.placement !== 'after';
  if (!inPlace) sendUpTo(end);

  for (const mention of inPlace ? rules.mentionsIn(content) : rules.mentionsIn(content).toReversed()) {
    if (isSpent(expansion)) meant.clear();
    if (isSpent(expansion)) break;
    const next = follow(expansion, current, mention);
    const intent = meant.get(pointKey(mention));
    if (next !== 'repeat' && 'reason' in next && fs.stat(next.file)?.kind !== 'file' && intent?.path !== mention.path) {
      if (!intent && rules.mangles)
        surprises.push({ kind: 'misread', line: mention.line, why: rules.mangles(mention) });
      continue;
    }
    meant.delete(pointKey(mention));
    if (next === 'repeat') continue;
    if ('reason' in next) {
      omitted.push(next);
      continue;
    }
    if (inPlace) {
      // A file that opens with an import still comes before it, so that reports can show who imports what.
      sendUpTo(
        { line: mention.line, start: rules.placement === 'beside' ? mention.end : mention.start },
        runs.length === 0,
      );
      from = { line: mention.line, start: mention.end };
    }
    visit(expansion, next);
  }
  if (inPlace) sendUpTo(end);
  if (runs[0] && surprises.length > 0) runs[0].surprises = surprises;
  for (const mention of meant.values()) {
    const explanation = mention.path.startsWith('~/')
      ? FROM_HOME
      : { reason: 'import-malformed' as const, ...rules.malformed };
    omitted.push(importLost(origin, mention, targetOf(origin.file, mention), explanation));
  }
}

/** A file with its imports expanded. Each import in place splits the importer into runs. */
export function loadWithImports(fs: FileSystem, origin: Origin, rules: ImportRules): Loaded {
  const content = readAsHost(fs, origin.file);
  if (isFailure(content)) return failed(origin, content);
  const expansion: Expansion = { fs, rules, sources: [], omitted: [], imports: 0, bytes: 0 };
  visit(expansion, { origin, content, importedBy: [], chain: [] });
  return { sources: expansion.sources, omitted: expansion.omitted };
}

export const tooDeep = (hostName: string, levels: number): Explanation => ({
  reason: 'import-refused',
  why: `${hostName} follows imports ${levels} levels deep, and this one is deeper.`,
  remedy: 'Import it from a file nearer the top.',
});

export const outsideBoundary = (hostName: string, boundary: string): Explanation => ({
  reason: 'import-refused',
  why: `${hostName} imports only files that lie inside ${path.basename(boundary)}/, once links are followed.`,
  remedy: 'Move or copy the file there.',
});
