import type { Host } from '../host.ts';
import { driver } from './driver.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const copilot: Host = {
  id: 'copilot',
  name: 'Copilot CLI',
  observedVersion: '1.0.102',
  loader,
  hooks,
  driver,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
};
