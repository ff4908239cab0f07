import type { RunRecord } from '../../model/run.ts';
import { sum } from '../../system/values.ts';

export interface Caps {
  maxCostUsd?: number;
  maxTokens?: number;
}

type Meter = (record: RunRecord) => number | undefined;

const cost: Meter = ({ costUsd }) => costUsd;
const tokens: Meter = (record) => record.tokens && record.tokens.input + record.tokens.output;

/** A run that was stopped reports nothing, though it did spend. It is taken to have cost as much as the others. */
function spent(records: readonly RunRecord[], meter: Meter, running = 0): number {
  const counted = records.filter(({ ending }) => ending !== 'void');
  const known = counted.flatMap((record) => meter(record) ?? []);
  const unknown = counted.length - known.length + running;
  return (
    sum(records.map((record) => meter(record) ?? 0)) + (known.length === 0 ? 0 : (unknown * sum(known)) / known.length)
  );
}

export const spendingOf = (records: readonly RunRecord[]) => ({
  costUsd: spent(records, cost),
  tokens: Math.round(spent(records, tokens)),
});

const SLACK = 1 + 1e-9;

/** Whether one more run, at the usual price, would pass a cap together with those made and those still going. */
export const wouldPassCap = (
  { maxCostUsd = Infinity, maxTokens = Infinity }: Caps,
  records: readonly RunRecord[],
  running: number,
): boolean =>
  spent(records, cost) >= maxCostUsd ||
  spent(records, tokens) >= maxTokens ||
  spent(records, cost, running + 1) > maxCostUsd * SLACK ||
  spent(records, tokens, running + 1) > maxTokens * SLACK;

/** What the next run may cost. Until a price is known, the runs that start together share the cap. */
export function budgetFor(
  { maxCostUsd }: Caps,
  records: readonly RunRecord[],
  running: number,
  together: number,
): number | undefined {
  if (maxCostUsd === undefined) return undefined;
  const isPriced = records.some(({ ending, costUsd }) => ending !== 'void' && costUsd !== undefined);
  return (maxCostUsd - spent(records, cost, running)) / (isPriced ? 1 : together);
}
