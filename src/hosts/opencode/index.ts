import type { Host } from '../host.ts';
import { driver } from './driver.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const opencode: Host = { id: 'opencode', name: 'OpenCode', observedVersion: '1.19.5', loader, hooks, driver };
