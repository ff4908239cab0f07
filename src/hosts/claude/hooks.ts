import type { HookSupport } from '../hook-support.ts';
import { discover } from './discover.ts';
import { dialect } from './hook-dialect.ts';

export const hooks: HookSupport = { discover, dialect };
