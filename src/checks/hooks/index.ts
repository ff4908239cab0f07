import type { Check } from '../check.ts';

export const HOOK_CHECKS: Check[] = [];
