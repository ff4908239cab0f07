import fs from 'node:fs';
import { Session } from 'node:inspector';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { foldersUpFrom } from '../../../system/paths.ts';
import { CONFIG_FILES } from './place.ts';

const SETUP_FILES = [
  ...CONFIG_FILES,
  ...['', '.js', '.cjs', '.json', '.yaml', '.yml'].flatMap((ending) => [`.eslintrc${ending}`, `.prettierrc${ending}`]),
  '.eslintignore',
  '.gitignore',
  '.editorconfig',
  'package.json',
  'package-lock.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'node_modules/eslint/package.json',
];

/** Differs whenever the file may have changed, also when a tool has kept its modification time. */
export function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

/** Node lists the ES modules that it has loaded only to a debugger. */
function loadedScripts(): string[] {
  const files: string[] = [];
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) => {
    if (url.startsWith('file:')) files.push(fileURLToPath(url));
  });
  session.post('Debugger.enable');
  session.disconnect();
  return files;
}

/** An installed package changes as a whole, so its manifest stands for all of its files. */
function standIn(file: string): string {
  const folder = /^.*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(file)?.[0];
  return folder === undefined ? file : path.join(folder, 'package.json');
}

/** Watches what decides how ESLint behaves: its configuration, all that this imports, and the installed packages. */
export function watchSetup(loadedModules: () => string[]) {
  const stamps = new Map<string, string>();
  const folders = new Set<string>();
  const note = (file: string) => stamps.has(file) || stamps.set(file, stampOf(file));
  return {
    hasChanged: () => [...stamps].some(([file, stamp]) => stampOf(file) !== stamp),
    /** Call before ESLint looks for the configuration of these files. */
    noteFoldersOf(files: readonly string[]) {
      for (const folder of files.flatMap((file) => foldersUpFrom(path.dirname(file)))) {
        if (!folders.has(folder)) for (const name of SETUP_FILES) note(path.join(folder, name));
        folders.add(folder);
      }
    },
    /** Call once the configuration has loaded. */
    noteLoadedCode() {
      for (const file of [...loadedScripts(), ...loadedModules()]) note(standIn(file));
    },
  };
}
