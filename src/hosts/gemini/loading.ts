import type { Loaded, Loader } from '../loader.ts';

const nothing = (): Loaded => ({ sources: [], omitted: [] });

export const loader: Loader = {
  load: () => ({ start: nothing(), afterReading: nothing, beyondStart: nothing }),
  recognises: () => false,
  isSignOfUse: () => false,
  userFolder: () => undefined,
  userFile: () => undefined,
  fileNames: ['GEMINI.md'],
};
