import type { Declare } from './command.ts';

export const declareWhy: Declare = () => undefined;
