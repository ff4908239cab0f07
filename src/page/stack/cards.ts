// The stack as the page lays it out: parts, each of cards, each of rows.
import type { Layer } from '../../model/source.ts';
import type { PageData, PageOmission, PageSource, Row } from '../data.ts';
import type { Scene } from '../scene.ts';
import { count, hasAll, placeName } from '../words.ts';

export interface Entry {
  row: Row;
  file: string;
  /** `FILE:LINE`. */
  place: string;
  /** What a search looks in: the text, its heading and lead-in, and its file's name. Lower case. */
  words: string;
}

export interface Card {
  id: string;
  layer: Layer;
  /** Absent where the card gathers the descriptions of several files. */
  file?: string;
  remark: string;
  tokens?: number;
  depth: number;
  warnings: string[];
  omission?: PageOmission;
  entries: Entry[];
}

export interface Part {
  name: 'start' | 'added' | 'waiting' | 'omitted';
  cards: Card[];
}

function entriesOf({ rules }: PageData, file: string, rows: readonly Row[]): Entry[] {
  return rows.map((row) => {
    const rule = typeof row === 'number' ? rules[row] : undefined;
    const { line = 0, text = '' } = typeof row === 'number' ? (rule ?? {}) : row;
    const words = [text, rule?.leadIn, rule?.under, file].join('\n').toLowerCase();
    return { row, file, place: placeName({ file, line }), words };
  });
}

function remarkOn({ kind, importedBy, onReading, continued }: PageSource): string {
  const importer = importedBy.at(-1);
  if (continued) return 'continued';
  if (importer) return `imported at ${placeName(importer)}`;
  if (kind === 'description') return onReading ? `description only, on ${onReading}` : 'description only';
  if (onReading) return `on ${onReading}`;
  if (kind === 'injected') return 'declared, not observed';
  if (kind === 'setting') return 'a setting';
  return kind === 'prompt' ? "changes the agent's own prompt" : '';
}

function sourceCard(data: PageData, id: string, run: [PageSource, ...PageSource[]]): Card {
  const [first] = run;
  const isOneFile = run.every(({ file }) => file === first.file);
  const files = new Set(run.map(({ file }) => file)).size;
  return {
    id,
    layer: first.layer,
    file: isOneFile ? first.file : undefined,
    remark: isOneFile ? remarkOn(first) : `of ${count(files, 'file')}, whose bodies are sent on request`,
    tokens: tokensIn(run),
    depth: first.importedBy.length,
    warnings: run.flatMap(({ surprises }) => surprises),
    entries: run.flatMap(({ file, rows }) => entriesOf(data, file, rows)),
  };
}

export const tokensIn = (sources: readonly { tokens?: number }[]): number =>
  sources.reduce((total, { tokens = 0 }) => total + tokens, 0);

/** Descriptions are many and short, so neighbours share a card. */
function sourceCards(data: PageData, part: Part['name'], sources: readonly PageSource[]): Card[] {
  const runs: [PageSource, ...PageSource[]][] = [];
  const groupOf = ({ kind, layer, onReading }: PageSource) => kind === 'description' && `${layer} ${onReading}`;
  for (const source of sources.filter(({ rows }) => rows.length > 0)) {
    const run = runs.at(-1);
    if (run && groupOf(source) && groupOf(source) === groupOf(run[0])) run.push(source);
    else runs.push([source]);
  }
  return runs.map((run, at) => sourceCard(data, `${part}-${at}`, run));
}

function omissionCard(data: PageData, omission: PageOmission, at: number): Card {
  const { file, line, layer, reason, cause, rules } = omission;
  const remarks = [
    line !== undefined && `${reason === 'cut' ? 'from line' : 'line'} ${line}`,
    cause && `see ${placeName(cause)}`,
  ];
  const remark = remarks.filter(Boolean).join(', ');
  const entries = entriesOf(data, file, rules);
  return { id: `omitted-${at}`, layer, file, remark, depth: 0, warnings: [], omission, entries };
}

export const explanationOf = (card?: Card): string => [card?.omission?.why, card?.omission?.remedy].join(' ').trim();

const known = new WeakMap<Scene, Part[]>();

function partsOf(data: PageData, scene: Scene): Part[] {
  const lost = () => scene.omitted.map((omission, at) => omissionCard(data, omission, at));
  const parts = known.get(scene) ?? [
    { name: 'start', cards: sourceCards(data, 'start', scene.atStart) },
    { name: 'added', cards: sourceCards(data, 'added', scene.added) },
    { name: 'waiting', cards: sourceCards(data, 'waiting', scene.waiting) },
    { name: 'omitted', cards: [...Map.groupBy(lost(), explanationOf).values()].flat() },
  ];
  known.set(scene, parts);
  return parts;
}

/** The parts, narrowed to one layer and to the rows that have all of `terms`. */
export function partsShown(data: PageData, scene: Scene, terms: readonly string[], layer?: string): Part[] {
  const narrowed = (card: Card): Card[] => {
    if (layer !== undefined && card.layer !== layer) return [];
    if (terms.length === 0) return [card];
    const entries = card.entries.filter(({ words }) => hasAll(terms, words));
    return entries.length > 0 || hasAll(terms, card.file?.toLowerCase() ?? '') ? [{ ...card, entries }] : [];
  };
  return partsOf(data, scene).map(({ name, cards }) => ({ name, cards: cards.flatMap(narrowed) }));
}

export const isRule = ({ row }: Entry): boolean => typeof row === 'number';

export const rulesIn = (cards: readonly Card[]): Entry[] => cards.flatMap(({ entries }) => entries.filter(isRule));

export function titleOf({ name }: Part, { file }: Scene): string {
  if (name === 'start') return 'Sent at the start';
  if (name === 'added') return `Added on reading ${file}`;
  if (name === 'omitted') return 'Not loaded';
  return file === '' ? 'Sent on reading a file in its scope' : 'Sent on reading other files';
}
