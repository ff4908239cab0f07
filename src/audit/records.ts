import fs from 'node:fs';
import { encodingOf } from '../system/text.ts';
import { isRecord } from '../system/values.ts';

const CHUNK_BYTES = 1024 * 1024;
/** A parsed line can take twenty times its size. Longer ones hold pictures or dumps. */
const LONGEST_LINE_BYTES = 8 * 1024 * 1024;
const NEWLINE = 0x0a;

export type Line = Record<string, unknown> | 'blank' | 'cut' | 'too-long';

/** The file as UTF-8, without a BOM. A chunk lasts only until the next is asked for. */
function* chunksOf(file: string, onRead: (bytes: number) => void): Generator<Buffer> {
  const descriptor = fs.openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, fs.fstatSync(descriptor).size + 4));
    let size = fs.readSync(descriptor, buffer);
    const encoding = encodingOf(buffer.subarray(0, size));
    const decoder = encoding.startsWith('utf16') ? new TextDecoder(encoding.replace('utf', 'utf-')) : undefined;
    for (let start = encoding === 'utf8-bom' ? 3 : 0; size > 0; start = 0, size = fs.readSync(descriptor, buffer)) {
      onRead(size);
      const chunk = buffer.subarray(start, size);
      yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

function parsed(text: string): Line {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : 'cut';
  } catch {
    return text.trim() === '' ? 'blank' : 'cut';
  }
}

/** Each line of a file of JSON lines, however large the file or the line. */
export function* linesOf(file: string, onRead: (bytes: number) => void = () => undefined): Generator<Line> {
  let pieces: Buffer[] = [];
  let held = 0;
  const finish = (end: Buffer): Line => {
    const line =
      held + end.length > LONGEST_LINE_BYTES ? 'too-long' : parsed(Buffer.concat([...pieces, end]).toString());
    [pieces, held] = [[], 0];
    return line;
  };
  for (const chunk of chunksOf(file, onRead)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      yield held > 0 ? finish(chunk.subarray(0, end)) : parsed(chunk.toString('utf8', start, end));
    }
    held += chunk.length - start;
    if (held > LONGEST_LINE_BYTES) pieces = [];
    else if (start < chunk.length) pieces.push(Buffer.from(chunk.subarray(start)));
  }
  if (held > 0) yield finish(Buffer.alloc(0));
}
