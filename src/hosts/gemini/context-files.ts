import path from 'node:path';
import { AT_START, type Trigger } from '../../model/source.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { atStart, layerOf, lost, type Origin } from '../loading/loaded.ts';
import { settingAt, settingsAt } from '../loading/settings-file.ts';
import { geminiHomePath, userFolderOf } from './folders.ts';
import { boundaryOf, type ImportSettings } from './imports.ts';
import { readJsonFile, type Settings } from './settings.ts';

/** Where and under what names the host looks for context files. */
export interface Search extends ImportSettings {
  machine: Machine;
  settings: Settings;
  root: string;
  names: string[];
  /** The start folder, then `context.includeDirectories`. */
  workspaces: string[];
}

function withVariables({ env }: Machine, text: string): string {
  return text.replace(
    /\$(\w+)|\$\{(\w+)(?::-([^{}]*))?\}/g,
    (whole, bare?: string, braced?: string, fallback?: string) => {
      const value = env[bare ?? braced ?? ''];
      return (fallback === undefined ? value : value || fallback) ?? whole;
    },
  );
}

const includedFolders = (machine: Machine, { files }: Settings) =>
  settingsAt(files, 'context', 'includeDirectories').flatMap(({ value, place }) =>
    stringsOf(value).map((written) => ({
      written,
      place,
      folder: resolvePath(machine, machine.cwd, withVariables(machine, written).trim()),
    })),
  );

export const missingWorkspaces = ({ machine, settings }: Search): Loaded[] =>
  includedFolders(machine, settings)
    .filter(({ folder }) => !machine.fs.stat(folder))
    .map(({ written, place, folder }) =>
      lost(
        { file: folder, layer: settings.files.find(({ file }) => file === place.file)?.layer ?? 'project' },
        {
          reason: 'import-missing',
          why: 'There is no such folder, and Gemini CLI will not run headless while context.includeDirectories names it.',
          remedy: 'Correct the path, which starts at the folder that Gemini CLI starts in, or remove it.',
          cause: place,
          written,
        },
      ),
    );

export function searchOf(machine: Machine, settings: Settings): Search {
  const { fs, cwd } = machine;
  const valueOf = (key: string): unknown => settingAt(settings.files, 'context', key)?.value;
  const filled = (value: unknown): string[] => stringsOf(value).map((text) => withVariables(machine, text).trim());
  const added = filled(valueOf('fileName')).flatMap((name) => (name === '' ? [] : [path.normalize(name)]));
  const included = includedFolders(machine, settings).flatMap(({ folder }) => fs.realPath(folder) ?? []);
  const markers = filled(valueOf('memoryBoundaryMarkers') ?? '.git');
  return {
    machine,
    settings,
    root: projectRootOf(machine),
    names: [...new Set([...added, 'GEMINI.md'])],
    workspaces: [...new Set([cwd, ...included])],
    markers: markers.filter((marker) => !path.isAbsolute(marker) && !marker.includes('..')),
    flat: valueOf('importFormat') === 'flat',
  };
}

/** A dead link counts, so that it is reported. */
export function filesIn({ machine: { fs }, names }: Search, folder: string | undefined): string[] {
  const files = folder === undefined ? [] : names.map((name) => path.join(folder, name));
  return files.filter((file) => fs.stat(file) ?? fs.linkTarget(file));
}

/** From the boundary of `workspace` down to `folder`. */
export function filesDownTo(
  search: Search,
  workspace: string,
  folder: string,
  triggerOf: (folder: string) => Trigger = () => AT_START,
): Origin[] {
  const folders = foldersUpFrom(folder, boundaryOf(search.machine.fs, workspace, search.markers));
  const ownFolder = folders.indexOf(userFolderOf(search.machine) ?? '');
  return folders
    .slice(0, ownFolder === -1 ? undefined : ownFolder)
    .reverse()
    .flatMap((above) =>
      filesIn(search, above).map((file) => ({
        ...atStart(file, layerOf(search.root, above)),
        trigger: triggerOf(above),
      })),
    );
}

export function memoryFilesOf(search: Search): string[] {
  const { machine } = search;
  const registry = readJsonFile(machine, geminiHomePath(machine, '.gemini', 'projects.json'));
  const slug = settingAt(registry, 'projects', machine.platform === 'win32' ? machine.cwd.toLowerCase() : machine.cwd);
  const folder =
    typeof slug?.value === 'string' ? geminiHomePath(machine, '.gemini', 'tmp', slug.value, 'memory') : undefined;
  const index = folder && path.join(folder, 'MEMORY.md');
  return index && machine.fs.stat(index) ? [index] : filesIn(search, folder);
}
