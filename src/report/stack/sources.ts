import path from 'node:path';
import { describeTrigger, type Source } from '../../model/source.ts';
import { tokensOf } from '../../stack/tokens.ts';
import { groupBy } from '../../system/values.ts';
import { counted, withCommas } from '../../system/words.ts';
import { clip, padded, printable, printableLine, showPlace, type Style, widthOf, wrap } from '../terminal.ts';
import { LAYER_WIDTH, showLayer } from './layer.ts';
import { andMore, firstOf } from './section.ts';

type Runs = [Source, ...Source[]];

const TOKENS_WIDTH = 7;
const NAME_INDENT = ' '.repeat(2 + LAYER_WIDTH + 1 + TOKENS_WIDTH + 2);

/** One row a file, however imports split it. Descriptions, being many and short, share a row unless `all` is set. */
function rowsOf(sources: readonly Source[], all: boolean): Runs[] {
  const keyOf = ({ file, kind, layer, importedBy }: Source) =>
    kind === 'description' && !all ? `descriptions ${layer}` : [file, kind, importedBy.at(-1)?.file].join('\0');
  return [...groupBy(sources, keyOf).values()];
}

function nameOf(runs: Runs, style: Style): string {
  const [{ file, kind, importedBy }] = runs;
  const files = new Set(runs.map((source) => source.file)).size;
  if (kind === 'description' && files > 1) return `${files} descriptions (skills, subagents, rules)`;
  const branch = importedBy.length === 0 ? '' : `${'  '.repeat(importedBy.length - 1)}└ `;
  return branch + style.path(file);
}

function remarkOn(runs: Runs, style: Style): string {
  const [{ file, kind, importedBy, trigger, lines }] = runs;
  const importer = importedBy.at(-1);
  if (importer) return `imported at ${printableLine(path.basename(importer.file))}:${importer.line}`;
  const isForOwnFolder = trigger.when === 'read' && !trigger.patterns && trigger.folder === path.dirname(file);
  if (isForOwnFolder) return '';
  if (trigger.when === 'read') return `on ${printableLine(describeTrigger(trigger, style.path))}`;
  if (kind === 'injected') return 'declared, not observed';
  if (kind === 'setting') return `a setting, line ${lines[0]?.line ?? 1}`;
  if (kind === 'prompt') return "changes the agent's own prompt";
  return kind === 'description' && runs.length === 1 ? 'description only' : '';
}

function renderRow(runs: Runs, nameWidth: number, style: Style): string[] {
  const { colors, width } = style;
  const room = width - NAME_INDENT.length;
  const name = clip(nameOf(runs, style), room, 'end');
  const remark = remarkOn(runs, style);
  const start = `  ${showLayer(runs[0].layer, style)} ${withCommas(tokensOf(runs)).padStart(TOKENS_WIDTH)}  `;
  const aligned = [padded(name, nameWidth), name].find((text) => widthOf(`${text}  ${remark}`) <= room);
  const surprises = runs.flatMap(({ file, surprises: own = [] }) =>
    own.flatMap(({ line, why }) =>
      wrap(
        printable(`! ${showPlace(style, { file: path.basename(file), line })}: ${why}`),
        width,
        NAME_INDENT,
        `${NAME_INDENT}  `,
      ),
    ),
  );
  const warnings = surprises.map((line) => colors.yellow(line));
  if (remark === '') return [start + name, ...warnings];
  if (aligned !== undefined) return [`${start}${aligned}  ${colors.dim(remark)}`, ...warnings];
  return [start + name, `${NAME_INDENT}  ${colors.dim(clip(remark, room - 2))}`, ...warnings];
}

export function renderSources(sources: readonly Source[], most: number, style: Style): string[] {
  const { shown, hidden } = firstOf(rowsOf(sources, most === Infinity), most);
  const remarked = shown.filter((runs) => remarkOn(runs, style) !== '');
  const nameWidth = remarked.reduce((widest, runs) => Math.max(widest, widthOf(nameOf(runs, style))), 0);
  return [
    ...shown.flatMap((runs) => renderRow(runs, Math.min(nameWidth, 32), style)),
    ...andMore(hidden, 'file', style),
  ];
}

export const countFiles = (sources: readonly Source[]): string =>
  counted(new Set(sources.map(({ file }) => file)).size, 'file');

export const sizeOf = (sources: readonly Source[]): string =>
  `${countFiles(sources)}, about ${counted(tokensOf(sources), 'token')}`;
