import { splitLines } from '../../system/text.ts';
import { groupBy, memoize } from '../../system/values.ts';
import { SYNTAX_ERROR, type TextFinding, type Texts } from './finding.ts';

export interface Linted {
  texts: Texts;
  findings: readonly TextFinding[];
}

/** A finding, described by the code around it instead of by its position. */
interface Sighting {
  finding: TextFinding;
  kind: string;
  code: string;
  neighbours: string;
  flagged: string;
  /** The words before it, nearest first, and how many of them are on its own line. */
  lead: string[];
  leadOnLine: number;
}

// These bound the work on a minified file, where thousands of findings share one line.
const REACH = 300;
const MOST_CANDIDATES = 200;

const LEAST_LEAD = 2;
const SILENCED_WORDS = 3;

// Reported at whichever line happens to cross a limit, so the code there says nothing about them.
const WHOLE_FILE_RULES = new Set(['max-lines', 'too-many-lines', 'C0302']);

const squeezed = (text: string): string => text.replace(/\s+/g, '');
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

function sight(finding: TextFinding, lines: readonly string[]): Sighting {
  const { rule, message, column, endColumn, silences } = finding;
  // A linter's messages quote line numbers and counts, which shift with unrelated edits.
  const kind = `${rule}\n${rule === 'suppression' ? squeezed(message) : message.replace(/\b\d+\b/g, '#')}`;
  const blank = { finding, kind, code: '', neighbours: '', flagged: '', lead: [], leadOnLine: 0 };
  if (WHOLE_FILE_RULES.has(rule)) return blank;

  const index = (silences ?? finding.line) - 1;
  const line = lines[index] ?? '';
  const start = silences === undefined ? column - 1 : 0;
  const head = line.slice(Math.max(0, start - REACH), start);
  const tail = line.slice(start, start + REACH);
  const [above, below] = [lines[index - 1]?.slice(-REACH) ?? '', lines[index + 1]?.slice(0, REACH) ?? ''];
  const placed = { ...blank, code: squeezed(head + tail), neighbours: squeezed(`${above}\0${below}`) };
  if (silences !== undefined) return { ...placed, flagged: wordsOf(tail).slice(0, SILENCED_WORDS).join(' ') };

  const earlier = lines.slice(Math.max(0, index - 8), index).map((text) => text.slice(-REACH));
  return {
    ...placed,
    flagged: squeezed(tail.slice(0, endColumn === undefined ? undefined : endColumn - column)),
    lead: wordsOf([...earlier, head].join('\n')).reverse(),
    leadOnLine: wordsOf(head).length,
  };
}

function sightings({ texts, findings }: Linted): Sighting[] {
  const linesOf = memoize((file: string) => splitLines(texts.get(file) ?? ''));
  return findings.map((finding) => sight(finding, linesOf(finding.file)));
}

function haveSameLead(one: Sighting, other: Sighting): boolean {
  const length = Math.max(one.leadOnLine, other.leadOnLine, LEAST_LEAD);
  return one.lead.slice(0, length).join(' ') === other.lead.slice(0, length).join(' ');
}

interface Pairing {
  key: (sighting: Sighting) => string[];
  agree?: (one: Sighting, other: Sighting) => boolean;
}

// Surest first, so that of two equal lines the one that stayed in place is the old one.
const PAIRINGS: Pairing[] = [
  { key: ({ finding, code, neighbours }) => [finding.file, code, neighbours] },
  { key: ({ finding, code, lead }) => [finding.file, code, ...lead.slice(0, 8)] },
  { key: ({ finding, code }) => [finding.file, code] },
  { key: ({ code }) => [code] },
  // The line was re-wrapped, or edited after the flagged code.
  { key: ({ flagged }) => [flagged], agree: haveSameLead },
];

/** Each old finding excuses at most one new one. */
function withoutPairs(old: Set<Sighting>, fresh: Sighting[], { key, agree = () => true }: Pairing): Sighting[] {
  const keyOf = (sighting: Sighting) => [sighting.kind, ...key(sighting)].join('\n');
  const groups = groupBy(old, keyOf);
  return fresh.filter((sighting) => {
    const group = groups.get(keyOf(sighting)) ?? [];
    const index = group.slice(0, MOST_CANDIDATES).findIndex((candidate) => agree(candidate, sighting));
    if (index !== -1) for (const paired of group.splice(index, 1)) old.delete(paired);
    return index === -1;
  });
}

/** A text that did not parse hid its findings. Mending it must stay possible, so the lines that it had are excused. */
function excusedBySyntaxError({ texts, findings }: Linted): (sighting: Sighting) => boolean {
  const broken = new Set(findings.filter(({ rule }) => rule === SYNTAX_ERROR).map(({ file }) => file));
  const linesOf = memoize((file: string) => new Set(splitLines(texts.get(file) ?? '').map(squeezed)));
  return ({ finding, code }) => broken.has(finding.file) && linesOf(finding.file).has(code);
}

/**
 * The findings of `after` that `before` does not have, by identity and not by total: a swap and a second copy are
 * new, while code that was moved (also between these files), re-indented or re-wrapped is not.
 */
export function newFindings(before: Linted, after: Linted): TextFinding[] {
  const old = new Set(sightings(before));
  const isExcused = excusedBySyntaxError(before);
  return PAIRINGS.reduce((fresh, pairing) => withoutPairs(old, fresh, pairing), sightings(after))
    .filter((sighting) => !isExcused(sighting))
    .map(({ finding }) => finding);
}
