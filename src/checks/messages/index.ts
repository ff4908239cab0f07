import type { Check } from '../check.ts';

export const MESSAGE_CHECKS: Check[] = [];
