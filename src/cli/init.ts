import type { Declare } from './command.ts';

export const declareInit: Declare = () => undefined;
