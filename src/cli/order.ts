import type { Declare } from './command.ts';

export const declareOrder: Declare = () => undefined;
