import type { Declare } from './command.ts';

export const declareVerify: Declare = () => undefined;
