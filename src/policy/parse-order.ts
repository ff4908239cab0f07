import path from 'node:path';
import {
  type Exception,
  type Order,
  type Scenario,
  type Selector,
  type Tier,
  type TierSource,
  UNDECIDED,
} from '../model/order.ts';
import { numberLines } from '../model/source.ts';
import { didYouMean, nearestName } from '../system/suggest.ts';
import { splitLines } from '../system/text.ts';
import type { Keys, PolicyDocument } from './document.ts';
import { durationMs } from './duration.ts';
import { listOf, type WrittenPolicy, type WrittenScenario, type WrittenTier } from './schema.ts';
import { selectorOf, SOURCE_NAMES } from './selector.ts';

function knownSelector(document: PolicyDocument, keys: Keys, written: string): Selector {
  const selector = selectorOf(written);
  if (selector) return selector;
  throw document.fault(keys, `"${written}" is no layer, run-time source or path.`, didYouMean(written, SOURCE_NAMES));
}

function requireTier(document: PolicyDocument, keys: Keys, name: string, tiers: readonly Tier[]): Tier {
  const tier = tiers.find((candidate) => candidate.name === name);
  if (tier) return tier;
  const names = tiers.map((candidate) => candidate.name);
  const remedy = names.length === 0 ? 'Declare it under "order".' : didYouMean(name, names);
  throw document.fault(keys, `There is no tier "${name}".`, remedy);
}

/** Only a `|` block keeps its lines apart in the file; any other text becomes one line, cited by its key's. */
function inlineSource(document: PolicyDocument, keys: Keys, text: string): TierSource {
  const { line } = document.placeOf(keys);
  const isBlock = /text: +\|/.test(splitLines(document.text)[line - 1] ?? '');
  const source = { kind: 'text', written: 'text', injected: true } as const;
  if (isBlock) return { ...source, text, line: line + 1, endLine: line + numberLines(text).length };
  return { ...source, text: splitLines(text.trim()).join(' '), line, endLine: line };
}

function sourcesOf(document: PolicyDocument, keys: Keys, tier: WrittenTier): TierSource[] {
  const inline = tier.text === undefined ? [] : [inlineSource(document, [...keys, 'text'], tier.text)];
  if (tier.from === undefined && !SOURCE_NAMES.includes(tier.tier)) {
    if (inline.length > 0) return inline;
    const meant = nearestName(tier.tier, SOURCE_NAMES);
    const remedy = meant ? `Did you mean "${meant}"?` : 'Add "from" with a file, a layer or a run-time source.';
    throw document.fault(keys, `The tier "${tier.tier}" is not built in, and has no source.`, remedy);
  }
  const listed = listOf(tier.from ?? tier.tier).map((item, index): TierSource => {
    const { source, within, named } = typeof item === 'string' ? { source: item } : item;
    const at = [...keys, 'from', index];
    const selector = knownSelector(document, at, source);
    const isFile = selector.kind === 'file';
    return {
      ...selector,
      written: [source, named && `named ${named}`, within && `of the last ${within}`].filter(Boolean).join(' '),
      named,
      line: document.placeOf(at).line,
      withinMs: within === undefined ? undefined : durationMs(within),
      injected: isFile && (tier.injected ?? (tier.in !== undefined && selector.section === undefined)),
    };
  });
  return [...listed, ...inline];
}

function identityOf(source: TierSource): string {
  if (source.kind === 'text') return `text ${source.line}`;
  if (source.kind !== 'file') return source.written;
  return [path.posix.normalize(source.path), source.section?.toLowerCase(), source.withinMs, source.named].join('#');
}

const canHoldTogether = (a: Tier, b: Tier): boolean =>
  a.contexts.length === 0 || b.contexts.length === 0 || a.contexts.some((name) => b.contexts.includes(name));

function parseTiers(document: PolicyDocument, written: readonly WrittenTier[]): Tier[] {
  const tiers: Tier[] = [];
  for (const [index, item] of written.entries()) {
    const keys = ['order', index];
    const { tier: name, locked = false, descriptive = false, newestWins = false, about } = item;
    const twin = tiers.find((other) => other.name === name);
    if (twin) throw document.fault(keys, `The tier on line ${twin.line} is also called "${name}".`, 'Rename one.');
    if (locked && descriptive) {
      throw document.fault(keys, 'A descriptive tier never wins, so it cannot be locked.', 'Remove one of the two.');
    }
    const traits = { contexts: listOf(item.in), locked, descriptive, newestWins, about };
    const tier = {
      ...document.placeOf(keys),
      name,
      rank: index + 1,
      sources: sourcesOf(document, keys, item),
      ...traits,
    };
    for (const other of tiers.filter((earlier) => canHoldTogether(earlier, tier))) {
      const taken = new Set(other.sources.map(identityOf));
      const shared = tier.sources.find((source) => taken.has(identityOf(source)));
      if (!shared) continue;
      if (shared.kind === 'text') {
        throw document.fault(keys, 'The texts of two tiers share a line.', 'Give each tier a line of its own.');
      }
      const message = `${shared.written} is in two tiers: "${other.name}" (line ${other.line}) and "${name}".`;
      throw document.fault([...keys, 'from', tier.sources.indexOf(shared)], message, 'Keep it in one.');
    }
    tiers.push(tier);
  }
  return tiers;
}

/** The tiers on a way from `start` to `goal` along exceptions, if there is one. */
function wayBetween(exceptions: readonly Exception[], start: string, goal: string): string[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [reached, way] of ways) {
    for (const { tier, beats } of exceptions)
      if (tier === reached && !ways.has(beats)) ways.set(beats, [...way, beats]);
  }
  return ways.get(goal);
}

function parseExceptions(document: PolicyDocument, written: WrittenPolicy, tiers: readonly Tier[]): Exception[] {
  const exceptions: Exception[] = [];
  for (const [index, { tier, beats, on, against }] of listOf(written.exceptions).entries()) {
    const keys = ['exceptions', index];
    const winner = requireTier(document, [...keys, 'tier'], tier, tiers);
    const loser = requireTier(document, [...keys, 'beats'], beats, tiers);
    const circle = wayBetween(exceptions, beats, tier);
    if (circle) {
      throw document.fault(keys, `The exceptions are circular: ${[tier, ...circle].join(' beats ')}.`, 'Remove one.');
    }
    if (loser.locked && loser.rank < winner.rank) {
      throw document.fault(keys, `"${beats}" is locked, so nothing below it can beat it.`, 'Amend the rule instead.');
    }
    if (winner.descriptive) throw document.fault(keys, `"${tier}" is descriptive, so it never wins.`, 'Remove this.');
    exceptions.push({ ...document.placeOf(keys), tier, beats, on: listOf(on), against });
  }
  return exceptions;
}

export function parseOrder(document: PolicyDocument, written: WrittenPolicy): Order[] {
  const tiers = parseTiers(document, listOf(written.order));
  const exceptions = parseExceptions(document, written, tiers);
  const { level, base } = document;
  return tiers.length === 0 ? [] : [{ ...document.placeOf(['order']), level, base, tiers, exceptions }];
}

/** `tiers` are those that this file's scenarios may name. */
export function parseScenarios(document: PolicyDocument, written: WrittenScenario[], tiers: Tier[]): Scenario[] {
  return written.map((scenario, index) => {
    const keys = ['scenarios', index];
    const directives = scenario.directives.map(({ id, from, tier, says, age }, position) => {
      const at = [...keys, 'directives', position];
      const origin = from ?? tier;
      if (origin === undefined || (from !== undefined && tier !== undefined)) {
        throw document.fault(at, 'A directive needs one origin.', 'Give either "from" or "tier".');
      }
      if (tier === undefined) knownSelector(document, [...at, 'from'], origin);
      else requireTier(document, [...at, 'tier'], tier, tiers);
      return { id: id ?? origin, from, tier, says, ageMs: age === undefined ? undefined : durationMs(age) };
    });
    const { name, winner } = scenario;
    const ids = directives.map(({ id }) => id);
    if (ids.indexOf(winner) !== ids.lastIndexOf(winner)) {
      throw document.fault([...keys, 'winner'], `Two directives are called "${winner}".`, 'Give each an "id".');
    }
    if (winner !== UNDECIDED && !ids.includes(winner)) {
      const remedy = didYouMean(winner, [...ids, UNDECIDED]);
      throw document.fault([...keys, 'winner'], `No directive is called "${winner}".`, remedy);
    }
    return { ...document.placeOf(keys), name, base: document.base, contexts: listOf(scenario.in), directives, winner };
  });
}
