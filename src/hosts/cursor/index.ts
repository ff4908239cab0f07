import type { Host } from '../host.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const cursor: Host = { id: 'cursor', name: 'Cursor', loader, hooks };
