import type { Declare } from './command.ts';

export const declareUi: Declare = () => undefined;
