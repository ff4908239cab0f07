import type { Declare } from './command.ts';

export const declareInstall: Declare = () => undefined;
