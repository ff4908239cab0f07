import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { disk } from './file-system.ts';
import { foldersUpFrom } from './paths.ts';

export const VERSION: string = manifest.version;

/** A file of this installation, such as `dist/rulehold.cjs`, whether we run from source or from a bundle. */
export function installedPath(...parts: string[]): string {
  const here = import.meta.dirname;
  const root = foldersUpFrom(here).find((folder) => disk.stat(path.join(folder, 'package.json')));
  return path.join(root ?? here, ...parts);
}
