import type { Declare } from './command.ts';

export const declareCheck: Declare = () => undefined;
