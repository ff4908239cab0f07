import type { Omission, OmissionReason } from '../../../model/omission.ts';
import type { Source } from '../../../model/source.ts';
import { uniqueBy } from '../../../system/values.ts';
import type { Loaded } from '../../loader.ts';
import { sameAs } from '../../loading/loaded.ts';
import type { Item } from './gather.ts';
import type { Session, Switch } from './session.ts';

export const withheld = ({ file, layer }: Source, off: Switch, reason: OmissionReason = 'excluded'): Omission => ({
  file,
  layer,
  reason,
  ...off,
});

/** With a switch set, all that would have been sent is omitted instead. */
export const unless = (off: Switch | undefined, loaded: Loaded): Loaded =>
  off ? { sources: [], omitted: loaded.sources.map((source) => withheld(source, off)) } : loaded;

export const sourcesOf = (items: readonly Item[]): Source[] => items.map(({ source }) => source);

export const omissionKey = ({ file, reason, written, cause }: Omission): string =>
  [file, reason, written && `${cause?.file}:${cause?.line}`].join('\0');

export const duplicateOf = ({ file, layer }: Pick<Source, 'file' | 'layer'>, sent: Source): Omission => ({
  file,
  layer,
  ...sameAs(sent.file),
});

export const onlyOmitted = (omitted: Omission[]): Loaded => ({ sources: [], omitted });

/** What is really lost, once each: a file that is refused on one route may arrive by another. */
export function trulyLost(
  { machine: { fs } }: Session,
  omitted: readonly Omission[],
  sent: readonly Item[],
): Omission[] {
  if (omitted.length === 0) return [];
  const byIdentity = new Map(sent.map(({ source }) => [fs.stat(source.file)?.identity, source]));
  const imported = new Set(omitted.filter(({ written }) => written).map(({ file }) => file));
  return uniqueBy(omitted, omissionKey).flatMap((omission) => {
    if (omission.line !== undefined) return [omission];
    const identity = fs.stat(omission.file)?.identity;
    const same = identity === undefined ? undefined : byIdentity.get(identity);
    if (same) return same.file === omission.file || omission.written ? [] : [duplicateOf(omission, same)];
    // The import that should have brought it in is the better explanation.
    return omission.reason === 'shadowed' && imported.has(omission.file) ? [] : [omission];
  });
}

/** An AGENTS.md that does not load is lost, unless its text is among `sent`. */
export function lostAgentsFiles(
  items: readonly Item[],
  sent: readonly Item[],
  off: Switch | undefined,
  reason: OmissionReason,
): Omission[] {
  return items.flatMap(({ source, document }) => {
    if (source.kind === 'import') return [];
    const same = sent.find((other) => other.document.text === document.text);
    if (same) return same.source.file === source.file ? [] : [duplicateOf(source, same.source)];
    return off ? [withheld(source, off, reason)] : [];
  });
}
