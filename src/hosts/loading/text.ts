import { isUtf8 } from 'node:buffer';
import { numberLines, type SourceKind, type SourceLine, type Surprise } from '../../model/source.ts';
import { type FileSystem, isFailure, type ReadFailure } from '../../system/file-system.ts';
import { encodingOf, lineAt, tooManyLines } from '../../system/text.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import type { Loaded } from '../loader.ts';
import { atStart, type Explanation, lost, nothing, type Origin } from './loaded.ts';
import type { Setting } from './settings-file.ts';

/** A file as these hosts decode it: as UTF-8, whatever it was saved as. */
export interface HostText {
  bytes: Buffer;
  /** Without a byte order mark. */
  text: string;
  lines: readonly SourceLine[];
  surprises: readonly Surprise[];
}

function surprisesIn(bytes: Buffer, text: string): Surprise[] {
  if (encodingOf(bytes).startsWith('utf16')) {
    return [
      { kind: 'misread', line: 1, why: 'It is saved as UTF-16 but read as UTF-8, so the model gets it garbled.' },
    ];
  }
  const misread = (mark: string, why: string): Surprise[] => [
    { kind: 'misread', line: lineAt(text, text.indexOf(mark)), why },
  ];
  if (text.includes('\0')) return misread('\0', 'It holds binary data, which is sent as text.');
  if (isUtf8(bytes)) return [];
  return misread('\uFFFD', 'It is not valid UTF-8, so the model gets \uFFFD in place of some letters.');
}

export const decodeAsHost = weakMemo((bytes: Buffer): HostText => {
  const text = bytes.toString('utf8', encodingOf(bytes) === 'utf8-bom' ? 3 : 0);
  return { bytes, text, lines: numberLines(text), surprises: surprisesIn(bytes, text) };
});

const excessOf = weakMemo((bytes: Buffer) => ({ failure: tooManyLines(bytes.toString('latin1')) }));

export const lineLimitFailure = (bytes: Buffer): ReadFailure | undefined => excessOf(bytes).failure;

export function readAsHost(fs: FileSystem, file: string): HostText | ReadFailure {
  const bytes = fs.read(file);
  return isFailure(bytes) ? bytes : (lineLimitFailure(bytes) ?? decodeAsHost(bytes));
}

export function unreadable({ problem, why }: ReadFailure): Explanation {
  if (problem === 'too-large') {
    return { reason: 'unreadable', why: `It ${why}. The agent may still try to send it.`, remedy: 'Shorten it.' };
  }
  const effect = problem === 'special' ? 'The agent may wait on it for ever.' : 'Nothing is sent for it.';
  return { reason: 'unreadable', why: `It ${why}. ${effect}`, remedy: 'Put a readable text file there, or remove it.' };
}

/** For a host that, unlike some, does not open a pipe. */
export const passedOver = (hostName: string): Explanation => ({
  reason: 'unreadable',
  why: `It is a pipe, socket or device, so ${hostName} passes over it.`,
  remedy: 'Put a text file there, or remove it.',
});

/** Nothing for a file that is simply not there. */
export const failed = (origin: Origin, failure: ReadFailure): Loaded =>
  failure.problem === 'missing' ? nothing() : lost(origin, unreadable(failure));

export function sentWhole(origin: Origin, { text, lines, surprises }: HostText): Loaded {
  if (text.trim() === '') return nothing();
  return { sources: [{ ...origin, importedBy: [], lines, ...(surprises.length > 0 && { surprises }) }], omitted: [] };
}

export function loadVerbatim(fs: FileSystem, origin: Origin): Loaded {
  const content = readAsHost(fs, origin.file);
  return isFailure(content) ? failed(origin, content) : sentWhole(origin, content);
}

/** Numbers text that a parser has unescaped: each line is sought in the file from `start` on, and else stays put. */
export function locateLines(text: string, fileLines: readonly SourceLine[], start: number): SourceLine[] {
  let line = start;
  return numberLines(text).map((own, index) => {
    const sought = own.text.trim();
    const near = index === 0 ? fileLines.slice(line - 1, line + 1) : fileLines.slice(line, line + 1);
    line = near.find((candidate) => candidate.text.includes(sought))?.line ?? line;
    return { line, text: own.text };
  });
}

/** Text held in a settings key. */
export function loadSetting(fs: FileSystem, setting: Setting | undefined, kind: SourceKind): Loaded {
  if (typeof setting?.value !== 'string' || setting.value.trim() === '') return nothing();
  const { file, line } = setting.place;
  const content = readAsHost(fs, file);
  const lines = locateLines(setting.value, isFailure(content) ? [] : content.lines, line);
  return { sources: [{ ...atStart(file, setting.layer, kind), importedBy: [], lines }], omitted: [] };
}
