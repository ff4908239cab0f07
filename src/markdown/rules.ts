import type { Place } from '../model/place.ts';
import type { Rule } from '../model/rule.ts';
import { type Layer, numberLines, type Source, type SourceLine, textOf } from '../model/source.ts';
import { concatenated } from '../system/values.ts';
import { blocksOf } from './blocks.ts';
import { splitFrontMatter } from './front-matter.ts';

const INTRODUCES = /(?:[:：][*_]{0,2}|^\*\*[^*]{1,60}\*\*)$/;
const TASK_BOX = /^\[[ xX]\]\s+/;
const MOST_STEPS = 7;
const HAS_WORD = /[\p{L}\p{N}]/u;

type Origin = Pick<Rule, 'file' | 'layer' | 'appliesTo'>;

/** The patterns that front matter gives. They say what the author meant, even to a host that ignores them. */
function patternsIn(lines: readonly SourceLine[]): string[] | undefined {
  if (lines[0]?.text !== '---') return undefined;
  const { yaml = '' } = splitFrontMatter(`${textOf({ lines })}\n`);
  return /^(?:paths|globs|applyTo):/m.test(yaml) ? (yaml.match(/\*\.(?:\w+|\{[\w,]+\})/g) ?? undefined) : undefined;
}

const isDefined = (text: string | undefined): text is string => text !== undefined;

function parseRules(origin: Origin, lines: readonly SourceLine[]): Rule[] {
  const { file, layer, appliesTo = patternsIn(lines) } = origin;
  const rules: Rule[] = [];
  let outline: { level: number; text: string }[] = [];
  let headings: string[] = [];
  // At index 0, the paragraph that introduces a list; at n, the open item of depth n.
  let parents: (string | undefined)[] = [];
  // For each depth, the items so far of a numbered list.
  let steps: string[][] = [];
  let header: string | undefined;
  for (const block of blocksOf(lines)) {
    if (block.kind === 'break' || block.kind === 'heading') {
      parents = [];
      if (block.kind === 'heading') steps = [];
      if (block.kind === 'break') continue;
      outline = [...outline.filter(({ level }) => level < block.level), block];
      headings = outline.map(({ text }) => text);
      continue;
    }
    const { kind, depth, line, endLine } = block;
    const text = block.text[0] === '[' ? block.text.replace(TASK_BOX, '') : block.text;
    if (kind !== 'row') header = kind === 'header' ? text : undefined;
    if (kind === 'header') continue;
    const opensLevel = kind === 'item' || (kind === 'paragraph' && depth === 0);
    const outer = opensLevel ? depth : depth + 1;
    if (parents.length > outer) parents.length = outer;
    const leadIns = parents.filter(isDefined);
    if (header !== undefined) leadIns.push(header);
    const rule: Rule = { file, line, endLine, layer, text, headings, leadIns };
    if (appliesTo) rule.appliesTo = appliesTo;
    if (block.numbered && steps[depth]) rule.earlierSteps = steps[depth];
    if (opensLevel && steps.length > depth) steps.length = depth;
    if (block.numbered) steps[depth] = [...(rule.earlierSteps ?? []), text].slice(-MOST_STEPS);
    if (HAS_WORD.test(text)) rules.push(rule);
    if (kind === 'item' || (opensLevel && INTRODUCES.test(text))) parents[depth] = text;
  }
  return rules;
}

interface Parsed {
  lines: readonly SourceLine[];
  rules: Rule[];
}

/** A host may cut or strip a file differently from another, so a few readings of each are kept. */
const MOST_READINGS = 8;
const readings = new Map<string, Parsed[]>();

const sameLines = (a: readonly SourceLine[], b: readonly SourceLine[]): boolean =>
  a === b || (a.length === b.length && a.every(({ line, text }, at) => b[at]?.line === line && b[at].text === text));

function rulesInLines(origin: Origin, lines: readonly SourceLine[]): Rule[] {
  const key = `${origin.layer}:${origin.file}:${origin.appliesTo?.join() ?? ''}`;
  const known = readings.get(key) ?? [];
  const same = known.find((parsed) => sameLines(parsed.lines, lines));
  if (same) return same.rules;
  const rules = parseRules(origin, lines);
  readings.set(key, [{ lines, rules }, ...known].slice(0, MOST_READINGS));
  return rules;
}

export const rulesInText = (file: string, layer: Layer, text: string): Rule[] =>
  rulesInLines({ file, layer }, numberLines(text));

/** For each source, all the runs of its file: a heading or an open fence reaches across an import. */
function wholeFiles(sources: readonly Source[]): Source[][] {
  const latest = new Map<string, Source[]>();
  return sources.map((source) => {
    const runs = (source.continued && latest.get(source.file)) || [];
    runs.push(source);
    latest.set(source.file, runs);
    return runs;
  });
}

/** The rules of each source. The same text of an unsplit file gives the same list. */
export function rulesBySource(sources: readonly Source[]): (readonly Rule[])[] {
  const files = wholeFiles(sources);
  return sources.map((source, index) => {
    const runs = files[index] ?? [source];
    const { file, layer, trigger } = source;
    const origin = { file, layer, appliesTo: trigger.when === 'read' ? trigger.patterns : undefined };
    if (runs.length === 1) return rulesInLines(origin, source.lines);
    const position = runs.indexOf(source);
    const after =
      runs
        .slice(0, position)
        .findLast(({ lines }) => lines.length > 0)
        ?.lines.at(-1)?.line ?? 0;
    const until = source.lines.at(-1)?.line ?? 0;
    const lines = runs.flatMap((run) => run.lines);
    return rulesInLines(origin, lines).filter(({ line }) => line > after && line <= until);
  });
}

/** The rules in the order sent. The same text of the same file gives the same objects, so they can key a Map. */
export const rulesOf = (sources: readonly Source[]): Rule[] => concatenated(rulesBySource(sources));

/** The rule of `text` that covers a line, for a file whose layer does not matter. */
export const ruleOnLine = ({ file, line }: Place, text: string): Rule | undefined =>
  rulesInText(file, 'project', text).find((rule) => rule.line <= line && line <= rule.endLine);
