import type { Host } from '../host.ts';
import { driver } from './driver.ts';
import { hooks } from './hooks.ts';
import { loader } from './loading.ts';

export const gemini: Host = {
  id: 'gemini',
  name: 'Gemini CLI',
  observedVersion: '0.72.0',
  loader,
  hooks,
  driver,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
};
