import type { HookSupport } from '../hook-support.ts';

export const hooks: HookSupport = { discover: () => ({ hooks: [], permissions: [], omitted: [] }) };
