import type { Check } from '../check.ts';
import { backsNotFound } from './backs-not-found.ts';
import { controlNotLive } from './control-not-live.ts';
import { policyOverruled } from './policy-overruled.ts';

export const CONTROL_CHECKS: Check[] = [controlNotLive, backsNotFound, policyOverruled];
