import type { Declare } from './command.ts';

export const declareProbe: Declare = () => undefined;
