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

/** Whether the runs so far and those still going leave nothing for another. */
export const isCapReached = (
  { maxCostUsd, maxTokens }: Caps,
  records: readonly RunRecord[],
  running: number,
): boolean =>
  spent(records, cost, running) >= (maxCostUsd ?? Infinity) ||
  spent(records, tokens, running) >= (maxTokens ?? Infinity);
