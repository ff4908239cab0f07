import type { Check } from '../check.ts';
import { memoryConflictUnlogged } from './memory-conflict-unlogged.ts';
import { orderBlockMissing } from './order-block-missing.ts';
import { orderBlockStale } from './order-block-stale.ts';
import { orderOverlap } from './order-overlap.ts';
import { orderSourceMissing } from './order-source-missing.ts';
import { scenarioFails } from './scenario-fails.ts';

export const ORDER_CHECKS: Check[] = [
  orderSourceMissing,
  orderOverlap,
  orderBlockMissing,
  orderBlockStale,
  scenarioFails,
  memoryConflictUnlogged,
];
