import type { Check } from '../check.ts';

export const CONFLICT_CHECKS: Check[] = [];
