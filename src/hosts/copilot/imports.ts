import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { isInside } from '../../system/paths.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { type ImportRules, loadWithImports, outsideBoundary, tooDeep } from '../loading/imports.ts';
import type { Explanation, Origin } from '../loading/loaded.ts';
import { type Mention, proseWithMentions, withoutTrailing } from '../loading/mentions.ts';
import { remembered } from '../loading/remember.ts';
import type { HostText } from '../loading/text.ts';

const LEVELS = 8;
const MOST_FILES = 64;
const MOST_BYTES = 512 * 1024;

// A lookahead, because an `@` inside a path that fails may start another.
const MENTION = /(?<![\w.-])@(?=([^\s"'>)\]}]{1,1024}))/g;

const mentionsIn = weakMemo((content: HostText): Mention[] =>
  proseWithMentions(content).flatMap(({ line, text }) =>
    Array.from(text.matchAll(MENTION), ({ 1: raw = '', index: start }): Mention => {
      const target = withoutTrailing('.,;:!?', raw);
      return { line, start, end: start + 1 + target.length, written: `@${target}`, path: target };
    }).filter((mention) => /[./]/.test(mention.path) && !mention.path.startsWith('~')),
  ),
);

const refused = (why: string, remedy: string): Explanation => ({ reason: 'import-refused', why, remedy });

/** Spends what one main file may import in all. */
function newBudget(fs: FileSystem): (target: string) => Explanation | undefined {
  let files = 0;
  let spent = 0;
  return (target) => {
    const bytes = fs.read(target);
    if (isFailure(bytes)) return undefined;
    if (!isUtf8(bytes)) return refused('Copilot CLI imports only valid UTF-8.', 'Save it as UTF-8.');
    if (files === MOST_FILES || spent + bytes.length > MOST_BYTES) {
      const why = `Copilot CLI imports at most ${MOST_FILES} files and ${MOST_BYTES / 1024} KiB into one main file.`;
      return refused(why, 'Import less, or move some imports to another main file.');
    }
    files++;
    spent += bytes.length;
    return undefined;
  };
}

/** `boundary` is the root, or the user's folder for the personal file. */
export const loadMainFile = remembered((fs: FileSystem, origin: Origin, boundary: string) => {
  const real = (file: string): string => fs.realPath(file) ?? file;
  const sent = new Set([real(origin.file)]);
  const spend = newBudget(fs);
  const rules: ImportRules = {
    mentionsIn,
    resolve: (importer, mention) => {
      // Only a linked file that loads at the start imports from beside the link, and not from beside its target.
      const base = importer === origin.file && origin.trigger.when === 'start' ? importer : real(importer);
      return real(path.resolve(path.dirname(base), mention.path));
    },
    decline: (target, mention, chain) => {
      if (sent.has(target)) return 'repeat';
      if (path.isAbsolute(mention.path))
        return refused('Copilot CLI imports only relative paths.', 'Make the path relative.');
      if (chain.length >= LEVELS) return tooDeep('Copilot CLI', LEVELS);
      const fault = isInside(real(boundary), target) ? spend(target) : outsideBoundary('Copilot CLI', boundary);
      if (!fault) sent.add(target);
      return fault;
    },
    malformed: {
      why: 'Copilot CLI takes an import only as @ and a relative path that holds a dot or a slash, with nothing joined to its end.',
      remedy: 'Write it as @./path, on a line of its own.',
    },
    placement: 'beside',
  };
  return loadWithImports(fs, origin, rules);
});
