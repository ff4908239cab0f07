import type { Check } from '../check.ts';

export const CONTROL_CHECKS: Check[] = [];
