import type { Driver } from '../driver.ts';

export const driver: Driver = { executable: 'copilot' };
