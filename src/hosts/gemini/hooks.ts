import type { HookSupport } from '../hook-support.ts';
import { discover } from './discover.ts';
import { dialect } from './hook-dialect.ts';

export const hooks: HookSupport = {
  discover,
  dialect,
  installer: async () => (await import('./install.ts')).installer,
  rehearser: async () => (await import('./rehearse.ts')).rehearse,
};
