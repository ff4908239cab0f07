import path from 'node:path';
import type { FileSystem } from '../../system/file-system.ts';
import { foldersUpFrom, isInside } from '../../system/paths.ts';
import { encodingOf } from '../../system/text.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { shortened } from '../../system/words.ts';
import { type ImportRules, loadWithImports, outsideBoundary, tooDeep } from '../loading/imports.ts';
import type { Origin } from '../loading/loaded.ts';
import type { Mention } from '../loading/mentions.ts';
import { remembered } from '../loading/remember.ts';
import type { HostText } from '../loading/text.ts';

const LEVELS = 5;
const LONGEST_FENCE = 64;

/** The nearest folder that holds one of `markers`, else `folder` itself. */
export const boundaryOf = (fs: FileSystem, folder: string, markers: readonly string[]): string =>
  foldersUpFrom(folder).find((above) => markers.some((marker) => fs.stat(path.join(above, marker)))) ?? folder;

/**
 * Turns the `@` of code into another character. To this host, code is whatever lies between two runs of backticks,
 * across lines too; where nothing closes a run, it tries a shorter part of it.
 */
function maskCode(text: string): string {
  let masked = '';
  let done = 0;
  let longest = LONGEST_FENCE;
  for (let open = text.indexOf('`'); open !== -1 && longest > 0; open = text.indexOf('`', done)) {
    let length = 1;
    while (length < longest && text[open + length] === '`') length++;
    const close = text.indexOf('`'.repeat(length), open + length);
    if (close === -1) {
      longest = length - 1;
      continue;
    }
    masked += text.slice(done, open) + text.slice(open, close + length).replaceAll('@', '_');
    done = close + length;
  }
  return masked + text.slice(done);
}

const mentionsIn = weakMemo(({ text, bytes, lines }: HostText): Mention[] => {
  if (!text.includes('@')) return [];
  const hasMark = encodingOf(bytes) === 'utf8-bom';
  return maskCode(text)
    .split(/\r\n|\r|\n/)
    .flatMap((masked, index) =>
      Array.from(masked.matchAll(/(?<![^ \t])@[A-Za-z./][^ \t]*/g), ({ 0: { length }, index: start }): Mention => {
        const written = lines[index]?.text.slice(start, start + length) ?? '';
        return { line: index + 1, start, end: start + length, written, path: written.slice(1) };
      }),
    )
    .filter(({ line, start }) => !(hasMark && line === 1 && start === 0));
});

const MALFORMED = {
  why: 'Gemini CLI takes an import only after a space or a line start, from a letter, "." or "/" up to the next space, and not after an unclosed backtick.',
  remedy: 'Write it as @./path, on a line of its own.',
};

export interface ImportSettings {
  markers: readonly string[];
  /** `context.importFormat`: each file once, after its importer, at any depth. */
  flat: boolean;
}

export const loadContextFile = remembered((fs: FileSystem, origin: Origin, { markers, flat }: ImportSettings) => {
  const folder = boundaryOf(fs, path.dirname(origin.file), markers);
  const boundary = fs.realPath(folder) ?? folder;
  const sent = new Set<string>();
  const rules: ImportRules = {
    mentionsIn,
    resolve: (importer, mention) => path.resolve(path.dirname(importer), mention.path),
    decline: (target, _, chain) => {
      // The top file is not on the chain, so a cycle sends it twice.
      if (flat ? sent.has(target) : chain.includes(target)) return 'repeat';
      if (!flat && chain.length >= LEVELS) return tooDeep('Gemini CLI', LEVELS);
      if (!isInside(boundary, fs.realPath(target) ?? target)) return outsideBoundary('Gemini CLI', boundary);
      sent.add(target);
      return undefined;
    },
    malformed: MALFORMED,
    placement: flat ? 'after' : 'replacing',
    mangles: flat
      ? undefined
      : ({ written }) =>
          `Gemini CLI takes ${shortened(written, 60)} for an import, and sends an "Import failed" comment in its place. Backticks around it prevent that.`,
  };
  return loadWithImports(fs, origin, rules);
});
