import type { Check } from '../check.ts';

export const ORDER_CHECKS: Check[] = [];
