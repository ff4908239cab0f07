import type { Declare } from './command.ts';

export const declareHook: Declare = () => undefined;
