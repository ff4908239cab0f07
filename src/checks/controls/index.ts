import type { Check } from '../check.ts';
import { backsNotFound } from './backs-not-found.ts';
import { policyOverruled } from './policy-overruled.ts';

export const CONTROL_CHECKS: Check[] = [backsNotFound, policyOverruled];
