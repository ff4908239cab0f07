import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import { AT_START, type Layer, type Source, type SourceKind, textOf, type Trigger } from '../../model/source.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { isInside } from '../../system/paths.ts';
import { peekText, splitLines } from '../../system/text.ts';
import type { Loaded, Loading } from '../loader.ts';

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

const comparable = (text: string): string => splitLines(text).join('\n').trim();

/** Explains each of `candidates` that `known` neither sends nor explains. A copy of a sent file is no loss. */
export function explainRest(
  { fs, root }: { fs: FileSystem; root: string },
  candidates: readonly string[],
  known: readonly Loaded[],
  explain: (file: string) => Explanation,
): Loaded {
  const { sources, omitted } = joined(known);
  const explained = omitted.filter(({ reason }) => !reason.startsWith('import'));
  const covered = new Set([...sources, ...explained].map(({ file }) => file));
  const atStartOnly = sources.filter(({ trigger }) => trigger.when === 'start');
  const byText = new Map(atStartOnly.map((source) => [textOf(source).trim(), source.file]));
  const byIdentity = new Map(sources.map(({ file }) => [fs.stat(file)?.identity ?? file, file]));
  const rest = candidates.filter((file) => !covered.has(file));
  return joined(
    rest.map((file) => {
      const twin = byIdentity.get(fs.stat(file)?.identity ?? file) ?? byText.get(comparable(peekText(fs, file) ?? ''));
      const folder = path
        .dirname(file)
        .replace(/[/\\]\.[^/\\]+(?:[/\\].*)?$/, (own, at) => (at < root.length ? own : ''));
      return lost({ file, layer: layerOf(root, folder) }, twin === undefined ? explain(file) : sameAs(twin));
    }),
  );
}

export const sameAs = (sentFile: string): Explanation => ({
  reason: 'duplicate',
  why: `The same text is sent as ${path.basename(sentFile)}.`,
  cause: { file: sentFile, line: 1 },
});
