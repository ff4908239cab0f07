import type { Declare } from './command.ts';

export const declareDrill: Declare = () => undefined;
