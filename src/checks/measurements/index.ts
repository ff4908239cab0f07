import type { Check } from '../check.ts';

export const MEASUREMENT_CHECKS: Check[] = [];
