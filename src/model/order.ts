import type { PolicyLevel } from './control.ts';
import type { Place } from './place.ts';
import type { Layer } from './source.ts';

/** Text that exists only while an agent runs. */
export const RUN_TIME_SOURCES = [
  'runtime-reminder',
  'user-message',
  'skill',
  'dispatch-prompt',
  'task-brief',
  'hook-message',
  'context-reminder',
  'history',
  'model-default',
] as const;
export type RunTimeSource = (typeof RUN_TIME_SOURCES)[number];

/** What a word such as `project`, `user-message` or `CLAUDE.md#Hard rules` stands for. */
export type Selector =
  | { kind: 'layer'; layer: Layer }
  | { kind: 'run-time'; source: RunTimeSource }
  /** `path` is as written: a file or a glob, from the order's `base`, from `~`, or absolute. */
  | { kind: 'file'; path: string; section?: string }
  /** Text that stands in the policy itself, on the lines from `line` to `endLine`. */
  | { kind: 'text'; text: string; endLine: number };

export type TierSource = Selector & {
  written: string;
  /** Its line in the policy. */
  line: number;
  /** Only text whose date is at most this long ago. */
  withinMs?: number;
  /** Only files whose name matches this glob. */
  named?: string;
  /** A runner or a brief adds it; no host loads it. */
  injected?: boolean;
};

export interface Tier extends Place {
  name: string;
  /** From 1, the highest, within its own order. */
  rank: number;
  sources: TierSource[];
  /** The contexts that it holds in. Empty means all. */
  contexts: string[];
  locked: boolean;
  /** It states facts, and never wins as an instruction. */
  descriptive: boolean;
  newestWins: boolean;
  /** A few words that stand for it in the quoted chain. */
  about?: string;
}

/** `tier` beats the higher tier `beats`. */
export interface Exception extends Place {
  tier: string;
  beats: string;
  /** Only where the winning text has one of these phrases. Empty means always. */
  on: string[];
  /** Only where the losing text comes from this source. */
  against?: RunTimeSource;
}

/** The chain of one policy file, highest tier first. */
export interface Order extends Place {
  level: PolicyLevel;
  base: string;
  tiers: Tier[];
  exceptions: Exception[];
}

export interface ScenarioDirective {
  /** What `winner` calls it. */
  id: string;
  says: string;
  tier?: string;
  from?: string;
  ageMs?: number;
}

export const UNDECIDED = 'undecided';

export interface Scenario extends Place {
  name: string;
  base: string;
  contexts: string[];
  directives: ScenarioDirective[];
  /** The id of a directive, or `undecided`. */
  winner: string;
}

/** A personal order counts only in the personal policy's own scenarios. */
export const ordersForScenariosIn = (file: string, orders: readonly Order[] = []): Order[] =>
  orders.filter((order) => order.level !== 'user' || order.file === file);
