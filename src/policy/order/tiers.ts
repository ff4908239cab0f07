import path from 'node:path';
import type { Order, RunTimeSource, Tier, TierSource } from '../../model/order.ts';
import type { Policy } from '../../model/policy.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { holdsIn } from '../contexts.ts';
import { matcherFor, reachOf } from '../paths.ts';
import { isTitled } from '../wording.ts';
import { dateOf } from './dates.ts';

/** All that a ruling depends on. A Project is one. */
export interface Setting {
  policy: Policy;
  machine: Machine;
  contexts: readonly string[];
  /** The moment that ages are counted from, in milliseconds. The default is the present. */
  now?: number;
}

/** Where a piece of text comes from, as far as is known. A Rule is one. */
export interface Origin {
  /** Names its tier outright. */
  tier?: string;
  source?: RunTimeSource;
  layer?: Layer;
  file?: string;
  line?: number;
  headings?: readonly string[];
  /** Its date in milliseconds. The default is that of its file. */
  time?: number;
}

/** A source that takes a text in. Of several, the closest decides the tier. */
export interface Claim {
  tier: Tier;
  source: TierSource;
  closeness: number;
}

const CLOSENESS = { wholeProject: 1, kind: 2, group: 3, file: 4, section: 5 };

export const timeOf = ({ machine }: Setting, { time, file }: Origin): number | undefined =>
  time ?? (file === undefined ? undefined : dateOf(machine, file)?.time);

function closenessOf(machine: Machine, order: Order, source: TierSource, origin: Origin): number | undefined {
  const { file, line = 0, layer, headings = [] } = origin;
  if (source.kind === 'run-time') return source.source === origin.source ? CLOSENESS.kind : undefined;
  if (source.kind === 'text') {
    return file === order.file && line >= source.line && line <= source.endLine ? CLOSENESS.section : undefined;
  }
  if (source.kind === 'layer') {
    if (source.layer === layer) return CLOSENESS.kind;
    return source.layer === 'project' && (layer === 'nested' || layer === 'local') ? CLOSENESS.wholeProject : undefined;
  }
  const reach = file === undefined ? undefined : reachOf(machine, order.base, source.path, file);
  const { section } = source;
  if (reach === undefined || section === undefined) return reach && CLOSENESS[reach];
  const depth = headings.findLastIndex((heading) => isTitled(heading, section));
  return depth === -1 ? undefined : CLOSENESS.section + depth;
}

function passesFilters(setting: Setting, { named, withinMs }: TierSource, origin: Origin): boolean {
  // Text known only by its layer could be in a file of any name.
  if (named !== undefined && origin.file !== undefined && !matcherFor(named)(path.basename(origin.file))) return false;
  return withinMs === undefined || (setting.now ?? Date.now()) - (timeOf(setting, origin) ?? -Infinity) <= withinMs;
}

/** Closest first; among equals, the highest tier first. */
export function claimsOn(setting: Setting, order: Order, origin: Origin): Claim[] {
  const claims = order.tiers
    .filter((tier) => holdsIn(tier, setting.contexts))
    .flatMap((tier) =>
      tier.sources.flatMap((source) => {
        const closeness = closenessOf(setting.machine, order, source, origin);
        if (closeness === undefined || !passesFilters(setting, source, origin)) return [];
        const isFiltered = source.named !== undefined || source.withinMs !== undefined;
        return [{ tier, source, closeness: closeness + (isFiltered ? 0.5 : 0) }];
      }),
    );
  return claims.sort((a, b) => b.closeness - a.closeness);
}

/** Its tier in each of the policy's orders, where it has one. */
export function tiersOf(setting: Setting, origin: Origin): (Tier | undefined)[] {
  const { orders = [] } = setting.policy;
  if (origin.tier === undefined) return orders.map((order) => claimsOn(setting, order, origin)[0]?.tier);
  return orders.map(({ tiers }) => tiers.find((tier) => tier.name === origin.tier && holdsIn(tier, setting.contexts)));
}

/** The tier of a rule, or of a run-time source such as `hook-message`, in the highest order that gives it one. */
export const tierOf = (setting: Setting, origin: Origin | RunTimeSource): Tier | undefined =>
  tiersOf(setting, typeof origin === 'string' ? { source: origin } : origin).find((tier) => tier !== undefined);
