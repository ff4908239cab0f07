import { createHash } from 'node:crypto';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import type { GitPlace } from '../../system/git.ts';
import { decodeText } from '../../system/text.ts';
import { readBlobs, type TreeEntry } from './repository.ts';

/** One state of a file. Plain data, so that a baseline can hold it. */
export interface Version {
  /** Git's ids for this content. Text on disk has two, as git may or may not convert its line ends. */
  ids: string[];
  /** Absent for a binary file, a link or a submodule, and where `blob` stands for it. */
  text?: string;
  /** Set where git holds the text. */
  blob?: string;
}

/** A file that differs between two states. Undefined stands for "no such file". */
export interface Difference {
  file: string;
  before: Version | undefined;
  after: Version | undefined;
}

const SHA1_DIGITS = 40;

/** A NUL alone does not make a file binary, or one in a comment would hide a source file from every control. */
function textIn(bytes: Buffer): string | undefined {
  const text = decodeText(bytes);
  return text.includes('\0') && text.includes('\uFFFD') ? undefined : text;
}

export const committedVersion = (entry: TreeEntry | undefined): Version | undefined =>
  entry && { ids: [entry.id], blob: entry.mode.startsWith('100') ? entry.id : undefined };

/** `committed` is any id that it will be compared with, which shows the repository's hash function. */
export function versionOnDisk(fs: FileSystem, file: string, committed: string | undefined): Version | undefined {
  const algorithm = (committed?.length ?? 0) > SHA1_DIGITS ? 'sha256' : 'sha1';
  const idOf = (bytes: Buffer) => createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  const target = fs.linkTarget(file);
  if (target !== undefined) return { ids: [idOf(Buffer.from(target))] };
  const bytes = fs.read(file);
  if (isFailure(bytes)) {
    const info = fs.stat(file);
    return info && info.kind !== 'folder' ? { ids: [`${info.size} ${info.modifiedMs}`] } : undefined;
  }
  const text = textIn(bytes);
  const converted = text?.includes('\r\n')
    ? [Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')]
    : [];
  return { ids: [bytes, ...converted].map(idOf), text };
}

export const isSameContent = ({ before, after }: Difference): boolean =>
  before && after ? before.ids.some((id) => after.ids.includes(id)) : before === after;

/** A function that gives the text of any of these versions, from git where need be. */
export function textsOf(place: GitPlace, versions: readonly (Version | undefined)[]) {
  const blobs = readBlobs(place, [...new Set(versions.flatMap((version) => version?.blob ?? []))]);
  return (version: Version | undefined): string | undefined => {
    const bytes = blobs.get(version?.blob ?? '');
    return bytes ? textIn(bytes) : version?.text;
  };
}
