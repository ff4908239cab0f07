import type { Host } from '../host.ts';
import { driver } from './driver.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const claude: Host = {
  id: 'claude',
  name: 'Claude Code',
  observedVersion: '2.1.358',
  loader,
  hooks,
  driver,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
};
