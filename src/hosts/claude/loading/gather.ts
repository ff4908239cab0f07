import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import type { Place } from '../../../model/place.ts';
import { AT_START, type Layer, type Source, type SourceKind } from '../../../model/source.ts';
import { isFailure } from '../../../system/file-system.ts';
import { resolvePath } from '../../../system/machine.ts';
import { isInside } from '../../../system/paths.ts';
import { deadImportOf } from './dead-imports.ts';
import { lineLimitFailure, unreadable } from '../../loading/text.ts';
import { type Document, documentOf } from './document.ts';
import { isLoadableType, isProse } from './file-types.ts';
import type { Session } from './session.ts';

const MOST_BYTES = 4 * 1024 * 1024;
const MOST_HOPS = 4;

/** A file that the host has read, and may send. */
export interface Item {
  /** The path by which the host knows that it has sent the file. */
  key: string;
  source: Source;
  document: Document;
}

/** One walk over files. Within it, no file is read twice. */
export interface Pass {
  session: Session;
  seen: Set<string>;
  omitted: Omission[];
  /** At the start, the user's approval admits files from outside the start folder. On a read it does not. */
  heedsApproval: boolean;
}

export interface Entry {
  file: string;
  layer: Layer;
  kind: SourceKind;
  /** Where it differs from `file`. */
  key?: string;
  importedBy?: readonly Place[];
  written?: string;
}

export type Refusal = Pick<Omission, 'reason' | 'why' | 'remedy'>;

export const newPass = (session: Session, heedsApproval: boolean): Pass => ({
  session,
  seen: new Set(),
  omitted: [],
  heedsApproval,
});

export function omit({ omitted }: Pass, entry: Entry, refusal: Refusal & { cause?: Place }): [] {
  const { file, layer, importedBy, written } = entry;
  if (written !== '') omitted.push({ file, layer, cause: importedBy?.at(-1), written, ...refusal });
  return [];
}

export function exclusionRefusal({ exclusionOf }: Session, layer: Layer, file: string) {
  const exclusion = layer === 'managed' ? undefined : exclusionOf(file);
  if (!exclusion) return undefined;
  const why = `It matches "${exclusion.pattern}" in claudeMdExcludes, so Claude Code skips it.`;
  return { reason: 'excluded', why, remedy: 'Remove or narrow that pattern.', cause: exclusion.place } as const;
}

/** Why the host does not follow an import or a rule's link to `target`, if it lies outside the start folder. */
export function boundaryRefusal(pass: Pass, layer: Layer, target: string, way: 'import' | 'link'): Refusal | undefined {
  const { session, heedsApproval } = pass;
  if (layer === 'user' || isInside(session.machine.cwd, target)) return undefined;
  if (heedsApproval && session.isApproved()) return undefined;
  const lead = `The ${way} leads outside the start folder`;
  const why = heedsApproval
    ? `${lead}. Claude Code follows it only once you approve external imports for this project.`
    : `${lead}, and Claude Code never follows one for a file that loads on a read.`;
  if (isInside(session.root, target)) {
    const remedy = `Start Claude Code at the repository's root${heedsApproval ? ', or approve external imports when it asks' : ''}.`;
    return { reason: 'outside-start', why, remedy };
  }
  const remedy = 'Move the file into the repository.';
  if (!heedsApproval) return { reason: 'import-refused', why, remedy };
  return {
    reason: 'untrusted',
    why,
    remedy: 'Approve external imports when Claude Code asks, or move the file into the repository.',
  };
}

/** The file's content, or nothing, with the reason noted. */
export function readDocument(pass: Pass, entry: Entry): Document | undefined {
  const bytes = pass.session.machine.fs.read(entry.file);
  if (!isFailure(bytes) && bytes.length <= MOST_BYTES) {
    const failure = lineLimitFailure(bytes);
    if (!failure) return documentOf(bytes);
    omit(pass, entry, unreadable(failure));
  } else if (!isFailure(bytes) || bytes.problem === 'too-large') {
    omit(pass, entry, {
      reason: 'cut',
      why: 'It is over 4 MiB, so Claude Code skips it whole.',
      remedy: 'Shorten it.',
    });
  } else if (bytes.problem !== 'missing') {
    const why = `It ${bytes.why}, so Claude Code skips it.`;
    omit(pass, entry, { reason: 'unreadable', why, remedy: 'Put a readable text file there.' });
  }
  return undefined;
}

function importRefusal(pass: Pass, { file, layer, importedBy = [] }: Entry): Refusal | undefined {
  if (importedBy.length > MOST_HOPS) {
    const why = 'Claude Code follows imports for four hops, and this is the fifth.';
    return { reason: 'import-refused', why, remedy: 'Import it from a file nearer the top.' };
  }
  const real = pass.session.machine.fs.realPath(file) ?? file;
  if (!isLoadableType(file)) {
    const why = `Claude Code does not import ${path.extname(file)} files.`;
    return { reason: 'import-refused', why, remedy: isProse(file) ? 'Rename it to end in .md.' : 'Drop the @.' };
  }
  return boundaryRefusal(pass, layer, file, 'import') ?? boundaryRefusal(pass, layer, real, 'import');
}

function importsOf(pass: Pass, { source, document }: Item, folder: string): Item[] {
  const { machine } = pass.session;
  const { layer } = source;
  return document.mentions.flatMap((mention) => {
    const cause = { file: source.file, line: mention.line };
    // In imported code and data an `@` is a decorator or a package, however much it looks like a path.
    const written = isProse(source.file) ? mention.written : '';
    const file = mention.target === undefined ? undefined : resolvePath(machine, folder, mention.target);
    const kind = file === undefined ? undefined : machine.fs.stat(file)?.kind;
    if (file === undefined || kind === 'folder' || (!kind && machine.fs.linkTarget(file) === undefined)) {
      const dead = written === '' ? undefined : deadImportOf(machine, folder, mention);
      if (dead) pass.omitted.push({ ...dead, layer, cause });
      return [];
    }
    const entry: Entry = { file, layer, kind: 'import', importedBy: [...source.importedBy, cause], written };
    const refusal = importRefusal(pass, entry);
    return refusal ? omit(pass, entry, refusal) : gather(pass, entry);
  });
}

/** A file, then its imports, depth first. */
export function gather(pass: Pass, entry: Entry): Item[] {
  const { session, seen } = pass;
  const { file, layer, kind, key = file, importedBy = [] } = entry;
  const { fs } = session.machine;
  if (!fs.stat(file) && fs.linkTarget(file) === undefined) return [];
  const real = fs.realPath(file) ?? file;
  if (seen.has(key) || seen.has(real)) return [];
  const exclusion = exclusionRefusal(session, layer, key);
  if (exclusion) return omit(pass, { ...entry, written: undefined }, exclusion);
  seen.add(key).add(real);
  const document = readDocument(pass, entry);
  if (!document?.text) return [];
  const { lines, surprises } = document;
  const source: Source = { file, layer, kind, trigger: AT_START, importedBy, lines };
  const item = { key, document, source: surprises.length > 0 ? { ...source, surprises } : source };
  return [item, ...importsOf(pass, item, path.dirname(real))];
}
