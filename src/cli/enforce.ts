import type { Declare } from './command.ts';

export const declareEnforce: Declare = () => undefined;
