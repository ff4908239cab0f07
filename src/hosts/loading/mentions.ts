import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import type { SourceLine } from '../../model/source.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import type { Loaded } from '../loader.ts';
import type { Explanation, Origin } from './loaded.ts';
import { failed, type HostText, readAsHost, sentWhole } from './text.ts';

/** An `@path` in a line. */
export interface Mention {
  line: number;
  /** The columns of the `@` and of the first character after the path, counted from 0. */
  start: number;
  end: number;
  written: string;
  path: string;
}

const MAX_PATH_LENGTH = 1024;

/** Blanks out code spans. One that is never closed runs to the end of the line. */
function withoutSpans(text: string): string {
  let opener: string | undefined;
  const parts = text.split(/(`+)/).map((part) => {
    if (!part.startsWith('`')) return opener === undefined ? part : ' '.repeat(part.length);
    if (opener === undefined) opener = part;
    else if (opener === part) opener = undefined;
    return ' '.repeat(part.length);
  });
  return parts.join('');
}

/** The lines that hold an `@` outside code fences, with their code spans blanked out. */
export const proseWithMentions = weakMemo(({ lines }: HostText): SourceLine[] => {
  let fence: string | undefined;
  return lines.flatMap(({ line, text }) => {
    const mark = /^\s*(```|~~~)/.exec(text)?.[1];
    if (mark !== undefined && (fence === undefined || fence === mark)) {
      fence = fence === undefined ? mark : undefined;
      return [];
    }
    return fence === undefined && text.includes('@') ? [{ line, text: withoutSpans(text) }] : [];
  });
});

export function withoutTrailing(characters: string, text: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

const LOOSE_MENTION = new RegExp(
  String.raw`(?<![\p{L}\p{N}@/.\\-])@(?:(?:import|include)[ \t]+["']?)?([^\s@"'()<>[\]{}*#]{1,${MAX_PATH_LENGTH}})`,
  'gu',
);

const looseMentions = weakMemo((content: HostText): Mention[] =>
  proseWithMentions(content).flatMap(({ line, text }) =>
    Array.from(text.matchAll(LOOSE_MENTION), ({ 0: written, 1: raw = '', index: start }) => ({
      line,
      start,
      end: start + written.length,
      written,
      path: withoutTrailing('.,;:!?', raw),
    })),
  ),
);

/** What its author meant as imports, whatever a host makes of them: not people, npm scopes or decorators. */
export function meantImports(fs: FileSystem, file: string, content: HostText): Mention[] {
  return looseMentions(content).filter(
    (mention) =>
      /^(?:\.\.?|~)\/.|\.(?:md|mdc|mdx|markdown|txt)$/.test(mention.path) ||
      (/[./]|^[A-Z]+$/.test(mention.path) && fs.stat(targetOf(file, mention))?.kind === 'file'),
  );
}

export const targetOf = (importer: string, mention: Mention): string =>
  mention.path.startsWith('~/') ? mention.path : path.resolve(path.dirname(importer), mention.path);

export const importLost = (importer: Origin, mention: Mention, target: string, explanation: Explanation): Omission => ({
  file: target,
  layer: importer.layer,
  ...explanation,
  cause: { file: importer.file, line: mention.line },
  written: mention.written,
});

/** What a host says of an `@path` that it sends as plain text. */
export type NoImports = Pick<Explanation, 'why' | 'remedy'>;

export const unexpandedImports = (fs: FileSystem, origin: Origin, content: HostText, words: NoImports): Omission[] =>
  meantImports(fs, origin.file, content).map((mention) =>
    importLost(origin, mention, targetOf(origin.file, mention), { reason: 'import-refused', ...words }),
  );

/** A whole file in which the host expands no imports. */
export function loadWithoutImports(fs: FileSystem, origin: Origin, words: NoImports): Loaded {
  const content = readAsHost(fs, origin.file);
  if (isFailure(content)) return failed(origin, content);
  return { sources: sentWhole(origin, content).sources, omitted: unexpandedImports(fs, origin, content, words) };
}
