import { type SourceLine, type Surprise, textOf } from '../../../model/source.ts';
import { encodingOf } from '../../../system/text.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { decodeAsHost } from '../../loading/text.ts';
import { type Parts, partsOf } from './front-matter.ts';
import { readMarkdown } from './markdown.ts';
import { type Mention, mentionsOf } from './mentions.ts';

/** An instruction file as the host reads it. */
export interface Document {
  parts: Parts;
  /** What is sent: no front matter, comment blocks or blank lines at either end. */
  lines: SourceLine[];
  text: string;
  mentions: Mention[];
  surprises: readonly Surprise[];
}

export function withoutBlankEnds(lines: readonly SourceLine[]): SourceLine[] {
  const hasText = ({ text }: SourceLine): boolean => text.trim() !== '';
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

export const documentOf = weakMemo((bytes: Buffer): Document => {
  const parts = partsOf(bytes);
  const markdown = readMarkdown(parts.body);
  const lines = withoutBlankEnds(markdown.lines);
  const isUtf16 = encodingOf(bytes).startsWith('utf16');
  return {
    parts,
    lines,
    text: textOf({ lines }).trim(),
    mentions: isUtf16 ? [] : mentionsOf(markdown.runs),
    surprises: decodeAsHost(bytes).surprises,
  };
});
