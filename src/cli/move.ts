import type { Declare } from './command.ts';

export const declareMove: Declare = () => undefined;
