// The marked block in which a file quotes the order.
import { splitFrontMatter } from '../../markdown/front-matter.ts';
import type { Order } from '../../model/order.ts';
import { RuleholdError } from '../../system/errors.ts';
import { lineEndOf, linesWithEnds, splitLines } from '../../system/text.ts';
import { chainLines } from './chain.ts';

const BLOCK_START = '<!-- rulehold:order -->';
export const BLOCK_END = '<!-- /rulehold:order -->';

/** Hosts strip comments, so the chain stands between two of them, set off by blank lines, and never inside one. */
const blockLines = (orders: readonly Order[]): string[] => [BLOCK_START, '', ...chainLines(orders), '', BLOCK_END];

interface Found {
  line: number;
  endLine: number;
}

/** Markers inside a code fence are an example of the block, and not the block. */
function markersIn(text: string): { line: number; opens: boolean }[] {
  let fence: string | undefined;
  return splitLines(text).flatMap((content, index) => {
    const run = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(content)?.[1];
    if (run && (fence === undefined || content.trim().startsWith(fence))) fence = fence ? undefined : run;
    const marker = fence ? null : /^ {0,3}<!--\s*(\/?)rulehold:order\s*-->\s*$/.exec(content);
    return marker ? [{ line: index + 1, opens: marker[1] === '' }] : [];
  });
}

/** Throws if the markers do not make exactly one block, since a guess could swallow the author's own text. */
export function findBlock(file: string, text: string): Found | undefined {
  const [start, end, extra] = markersIn(text);
  if (!start) return undefined;
  if (start.opens && end?.opens === false && !extra) return { line: start.line, endLine: end.line };
  throw new RuleholdError('The markers of the order block do not make one pair.', {
    file,
    line: (start.opens && end?.opens === false ? extra : start)?.line,
    remedy: 'Delete the block and its markers, and run `rulehold order sync`.',
  });
}

/** `text` with an up-to-date block, or with none if there is no order. Every other byte is kept. */
export function withBlock(file: string, text: string, orders: readonly Order[]): string {
  const lineEnd = lineEndOf(text);
  const block = blockLines(orders).join(lineEnd);
  const found = findBlock(file, text);
  if (!found) {
    if (orders.length === 0) return text;
    const { body } = splitFrontMatter(text);
    const head = text.slice(0, text.length - body.length);
    return `${head}${head === '' || head.endsWith('\n') ? '' : lineEnd}${block}${lineEnd}${lineEnd}${body}`;
  }
  const lines = linesWithEnds(text);
  const [before, after] = [lines.slice(0, found.line - 1).join(''), lines.slice(found.endLine).join('')];
  if (orders.length === 0) return before + after.replace(/^\r?\n/, '');
  // An editor or a formatter may respace the block, which leaves it as true as it was.
  const spaced = (words: string) => words.replace(/\s+/g, ' ').trim();
  if (spaced(lines.slice(found.line - 1, found.endLine).join('')) === spaced(block)) return text;
  return before + block + (/[\r\n]*$/.exec(lines[found.endLine - 1] ?? '')?.[0] ?? '') + after;
}
