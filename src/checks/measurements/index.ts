import type { Check } from '../check.ts';
import { measurementStale } from './measurement-stale.ts';

export const MEASUREMENT_CHECKS: Check[] = [measurementStale];
