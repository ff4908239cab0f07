import { diffArrays } from 'diff';
import type { Place } from '../../model/place.ts';
import type { Source, SourceLine } from '../../model/source.ts';
import { splitLines } from '../../system/text.ts';

/** Lines of one file on which the prediction and the host disagree. */
export interface Mismatch extends Place {
  kind: 'not-sent' | 'not-predicted' | 'out-of-order';
  endLine: number;
  /** The first of those lines. */
  text: string;
}

/** A file that the host could have read. */
export type Candidate = Pick<Source, 'file' | 'lines'>;

const CLAIMED = '\0';
const WORD = /[\p{L}\p{N}_]/u;

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" };

// Hosts trim, indent and escape text in their own ways. None of that changes what a line says.
const tidy = (line: string): string =>
  line
    .replace(/&(?:amp;)+/g, '&')
    .replace(/&(lt|gt|quot|apos|#39);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
const tidyLines = (text: string): string[] => splitLines(text).map(tidy).filter(Boolean);
const withText = (lines: readonly SourceLine[]): SourceLine[] =>
  lines.map(({ line, text }) => ({ line, text: tidy(text) })).filter(({ text }) => text !== '');

/** A fence or a lone word could come from anywhere, so finding one proves nothing. */
const isTelling = ({ text }: SourceLine): boolean => text.replace(/[^\p{L}\p{N}_]/gu, '').length >= 4;

/** What was sent. Each part of it can account for one predicted part only. */
function ledgerOf(sent: string) {
  let rest = `\n${tidyLines(sent).join('\n')}\n`;
  const joins = (at: number) => WORD.test(rest.charAt(at - 1)) && WORD.test(rest.charAt(at));
  const asLines = (text: string, from: number) => rest.indexOf(`\n${text}\n`, from) + 1 || undefined;
  const asWords = (text: string, from: number) => {
    let at = rest.indexOf(text, from);
    while (at !== -1 && (joins(at) || joins(at + text.length))) at = rest.indexOf(text, at + 1);
    return at === -1 ? undefined : at;
  };
  return {
    /** Where `text` was sent, by preference as whole lines after `from`. */
    claim(text: string, from: number): number | undefined {
      const at = asLines(text, from) ?? asLines(text, 0) ?? asWords(text, from) ?? asWords(text, 0);
      if (at !== undefined) rest = rest.slice(0, at) + CLAIMED.repeat(text.length) + rest.slice(at + text.length);
      return at;
    },
    unclaimed: () => rest,
  };
}

/** One mismatch for each run of `lines` that are in `hits`. A line that tells nothing does not end a run. */
function runsOf(kind: Mismatch['kind'], file: string, lines: readonly SourceLine[], hits: Set<SourceLine>): Mismatch[] {
  const runs: Mismatch[] = [];
  let open: Mismatch | undefined;
  for (const entry of lines) {
    if (!hits.has(entry)) open = isTelling(entry) ? undefined : open;
    else if (open) open.endLine = entry.line;
    else runs.push((open = { kind, file, line: entry.line, endLine: entry.line, text: entry.text }));
  }
  return runs;
}

function locate(ledger: ReturnType<typeof ledgerOf>, lines: readonly SourceLine[], from: number) {
  const whole = ledger.claim(lines.map(({ text }) => text).join('\n'), from);
  if (whole !== undefined) return { at: whole, missing: new Set<SourceLine>() };
  const missing = new Set<SourceLine>();
  let [first, cursor] = [undefined as number | undefined, from];
  for (const entry of lines) {
    const at = isTelling(entry) ? ledger.claim(entry.text, cursor) : undefined;
    if (at !== undefined) [first, cursor] = [first ?? at, at];
    else if (isTelling(entry) || !ledger.unclaimed().includes(entry.text)) missing.add(entry);
  }
  return { at: first, missing: first === undefined ? new Set(lines) : missing };
}

/** The prose that a line of settings or front matter gives to a key. It is sent without the key. */
function formsOf({ text }: SourceLine): string[] {
  const value = text.match(/^"?[\w.-]+"? ?[:=] ?["']*(.{12,})$/)?.[1]?.replace(/["',]{1,4}$/, '');
  const isProse = value !== undefined && (value.includes(' ') || text.startsWith('description'));
  return isProse
    ? value
        .split('\\n')
        .map(tidy)
        .filter((piece) => piece.length >= 8)
    : [];
}

function unpredicted(rest: string, candidates: readonly Candidate[], hostsOwn: string): Mismatch[] {
  const [left, own] = [new Set(rest.split('\n')), new Set(tidyLines(hostsOwn))];
  const ownText = [...own].join('\n');
  const reported = new Set<string>();
  const wasSent = (entry: SourceLine) =>
    left.has(entry.text)
      ? !own.has(entry.text)
      : formsOf(entry).some((form) => rest.includes(form) && !ownText.includes(form));
  const found = candidates.map(({ file, lines }) => {
    const all = withText(lines);
    const telling = all.filter(isTelling);
    const hits = telling.filter(wasSent);
    return { file, all, hits, share: hits.length / (telling.length || 1) };
  });
  // A line that several files hold is put down to the file that fits best.
  return found
    .sort((a, b) => b.share - a.share || b.hits.length - a.hits.length)
    .flatMap(({ file, all, hits }) => {
      const fresh = hits.filter(({ text }) => !reported.has(text));
      for (const { text } of fresh) reported.add(text);
      return runsOf('not-predicted', file, all, new Set(fresh));
    });
}

/** Every way in which `sent` departs from `predicted`. `hostsOwn` is what the host sends where there are no files. */
export function compareSent(
  predicted: readonly Candidate[],
  sent: string,
  candidates: readonly Candidate[],
  hostsOwn = '',
): Mismatch[] {
  const ledger = ledgerOf(sent);
  const notSent: Mismatch[] = [];
  const located: { file: string; lines: SourceLine[]; at: number }[] = [];
  for (const { file, lines: written } of predicted) {
    const lines = withText(written);
    if (lines.length === 0) continue;
    const { at, missing } = locate(ledger, lines, located.at(-1)?.at ?? 0);
    notSent.push(...runsOf('not-sent', file, lines, missing));
    if (at !== undefined) located.push({ file, lines, at });
  }
  const outOfOrder = diffArrays(
    located,
    located.toSorted((a, b) => a.at - b.at),
  )
    .flatMap(({ removed, value }) => (removed ? value : []))
    .flatMap(({ file, lines }) => runsOf('out-of-order', file, lines, new Set(lines)));
  return [...notSent, ...unpredicted(ledger.unclaimed(), candidates, hostsOwn), ...outOfOrder];
}
