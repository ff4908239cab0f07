import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import { AT_START, type Layer, type Source, type SourceKind, type Trigger } from '../../model/source.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { isInside } from '../../system/paths.ts';
import { peekText, splitLines } from '../../system/text.ts';
import type { Loaded, Loading } from '../loader.ts';
import { remembered } from './remember.ts';

/** All of a source but its text. */
export type Origin = Pick<Source, 'file' | 'layer' | 'kind' | 'trigger'>;

/** An omission, less what its file already tells. */
export type Explanation = Omit<Omission, 'file' | 'layer'>;

export const atStart = (file: string, layer: Layer, kind: SourceKind = 'instructions'): Origin => ({
  file,
  layer,
  kind,
  trigger: AT_START,
});

export const onReadBelow = (folder: string): Trigger => ({ when: 'read', folder });

export const nothing = (): Loaded => ({ sources: [], omitted: [] });

export const lost = ({ file, layer }: Pick<Origin, 'file' | 'layer'>, explanation: Explanation): Loaded => ({
  sources: [],
  omitted: [{ file, layer, ...explanation }],
});

export const joined = (parts: readonly Loaded[]): Loaded => ({
  sources: parts.flatMap(({ sources }) => sources),
  omitted: parts.flatMap(({ omitted }) => omitted),
});

/** Like `joined`, but an import that fails loses nothing if its target is sent by another way. */
export function settled(parts: readonly Loaded[], alreadySent: readonly Source[] = []): Loaded {
  const { sources, omitted } = joined(parts);
  if (omitted.length === 0) return { sources, omitted };
  const sent = new Set(
    [...alreadySent, ...sources].filter(({ kind }) => kind !== 'description').map(({ file }) => file),
  );
  return { sources, omitted: omitted.filter(({ file, reason }) => !(reason.startsWith('import') && sent.has(file))) };
}

/** The layer of the instructions that belong to `folder`. */
export const layerOf = (root: string, folder: string): Layer =>
  folder !== root && isInside(root, folder) ? 'nested' : 'project';

/** A host that does not get as far as its first request. */
export const stoppedBy = (omission: Omission): Loading => ({
  start: { sources: [], omitted: [omission] },
  afterReading: nothing,
  beyondStart: nothing,
});

const comparableText = remembered((fs: FileSystem, file: string): string =>
  splitLines(peekText(fs, file) ?? '')
    .join('\n')
    .trim(),
);

/** Finds the one of `sentFiles` that a file links to, copies, or does nothing but import. Losing such a file loses nothing. */
export function twinFinder(fs: FileSystem, sentFiles: readonly string[]): (file: string) => string | undefined {
  const byText = new Map(sentFiles.map((sent) => [comparableText(fs, sent), sent]));
  byText.delete('');
  return (file) => {
    const text = comparableText(fs, file);
    const imported = /^@(\S+)$/.exec(text)?.[1];
    const pointedAt = imported && comparableText(fs, path.resolve(path.dirname(file), imported));
    return byText.get(text) ?? byText.get(pointedAt ?? '');
  };
}

/** The folder whose instructions `file` would be: its own, or the one that holds its `.github` or the like. */
function holderOf(root: string, file: string): string {
  const names = path.relative(root, path.dirname(file)).split(path.sep);
  const hidden = names.findIndex((name) => /^\.[^.]/.test(name));
  return path.join(root, ...(hidden === -1 ? names : names.slice(0, hidden)));
}

/** Explains each of `candidates` that `known` neither sends nor explains. */
export function explainRest(
  { fs, root }: { fs: FileSystem; root: string },
  candidates: readonly string[],
  known: readonly Loaded[],
  explain: (file: string) => Explanation,
): Loaded {
  const { sources, omitted } = joined(known);
  const explained = omitted.filter(({ reason }) => !reason.startsWith('import'));
  const covered = new Set([...sources, ...explained].map(({ file }) => file));
  const whole = sources.filter(({ kind }) => kind !== 'description');
  const twinOf = twinFinder(
    fs,
    whole.map(({ file }) => file),
  );
  const rest = candidates.filter((file) => !covered.has(file));
  return joined(
    rest.map((file) => {
      const twin = twinOf(file);
      return lost({ file, layer: layerOf(root, holderOf(root, file)) }, twin ? sameAs(twin) : explain(file));
    }),
  );
}

export const sameAs = (sentFile: string): Explanation => ({
  reason: 'duplicate',
  why: `The same text is sent as ${path.basename(sentFile)}.`,
  cause: { file: sentFile, line: 1 },
});
