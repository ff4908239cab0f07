import type { Declare } from './command.ts';

export const declareAudit: Declare = () => undefined;
