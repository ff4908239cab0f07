import type { Host } from '../host.ts';
import { driver } from './driver.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const codex: Host = {
  id: 'codex',
  name: 'Codex',
  observedVersion: '0.177.3',
  loader,
  hooks,
  driver,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
};
