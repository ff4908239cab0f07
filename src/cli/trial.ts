import type { Declare } from './command.ts';

export const declareTrial: Declare = () => undefined;
