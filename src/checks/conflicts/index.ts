import type { Check } from '../check.ts';
import { conflict } from './conflict.ts';
import { waiver } from './waiver.ts';

export const CONFLICT_CHECKS: Check[] = [conflict, waiver];
