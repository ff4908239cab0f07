import type { Declare } from './command.ts';

export const declareShow: Declare = () => undefined;
