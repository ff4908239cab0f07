import { createHash } from 'node:crypto';
import type { Agent, Plan } from '../../model/run.ts';
import type { Experiment } from './experiment.ts';

/** One run of a plan. */
export interface Slot {
  arm: string;
  repeat: number;
}

/** The `index`th of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const fingerprint = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

export const slotKey = ({ arm, repeat }: Slot): string => `${repeat} ${arm}`;

export function planFor<Design>(
  { kind, design, arms }: Experiment<Design, unknown>,
  { agent, rehearsal, runs }: { agent: Agent; rehearsal: boolean; runs: number },
): Plan<Design> {
  const identity = { kind, agent, rehearsal, arms: arms.map(({ name }) => name), design };
  return { version: 1, id: fingerprint(identity), ...identity, runs };
}

/**
 * Round by round, every arm once, in an order that changes each round: drift in the service then falls on all arms
 * alike, and no arm keeps to one shard. The order follows from the plan's id, so every machine arrives at the same.
 */
export function slotsOf({ id, arms, runs }: Plan, { index, count }: Shard = { index: 1, count: 1 }): Slot[] {
  const round = (repeat: number) =>
    arms
      .map((arm) => ({ arm, lot: fingerprint([id, repeat, arm]) }))
      .sort((a, b) => (a.lot < b.lot ? -1 : 1))
      .map(({ arm }) => ({ arm, repeat }));
  const all = Array.from({ length: runs }, (_, done) => round(done + 1)).flat();
  return all.filter((_, position) => position % count === index - 1);
}
