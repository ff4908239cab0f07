import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import type { Omission } from '../model/omission.ts';
import type { Source } from '../model/source.ts';
import { injectedSources } from '../policy/injected.ts';
import { relativePosix } from '../system/paths.ts';
import type { Project } from './project.ts';
import { filesWorthReading } from './reads.ts';
import { startedIn } from './started.ts';

const MAIN_NAMES = new Set(HOSTS.flatMap(({ loader }) => loader.fileNames));

/** Text that one host sends together: started in `cwd`, after reading `reading`. */
export interface View {
  host: Host;
  cwd: string;
  reading?: string;
  sources: Source[];
  omitted: Omission[];
}

/** The folder that an instruction file speaks for: `web` for `web/NAME.md` and for `web/.host/rules/x.md`. */
export function folderGovernedBy(root: string, file: string): string {
  const folders = relativePosix(root, file).split('/').slice(0, -1);
  const hostFolder = folders.findLastIndex((name) => name.startsWith('.'));
  // A main file deep in a dot folder, as beside a repository's workflows, is an ordinary nested one.
  const isNested = hostFolder < folders.length - 1 && MAIN_NAMES.has(path.basename(file));
  return hostFolder === -1 || isNested ? path.dirname(file) : path.join(root, ...folders.slice(0, hostFolder));
}

/**
 * The folders in which a start can differ from a read below the root. Where a read already brings in a folder's one
 * plain file, starting there shows only what any subfolder loses, so the first such folder stands for all.
 */
function foldersWorthStarting(
  { root, hostFiles, instructionFiles }: Project,
  { loader }: Host,
  addedByReads: readonly Source[],
): string[] {
  const ownFiles = instructionFiles.filter((file) => loader.recognises(relativePosix(root, file)));
  const importers = new Set(addedByReads.map(({ importedBy }) => importedBy[0]?.file));
  const plain = new Set(
    addedByReads.filter(({ file, kind }) => kind === 'instructions' && !importers.has(file)).map(({ file }) => file),
  );
  const isPlain = (file: string) => plain.has(file);
  const ofHost = hostFiles.filter((file) => loader.isSignOfUse(file)).map((file) => path.join(root, file));
  const unusual = new Set(
    [...ownFiles, ...ofHost].filter((file) => !isPlain(file)).map((file) => folderGovernedBy(root, file)),
  );
  const folders = [...new Set(ownFiles.map((file) => folderGovernedBy(root, file)))];
  const usual = folders.find((folder) => !unusual.has(folder));
  return folders.filter((folder) => folder === usual || unusual.has(folder));
}

/** Each different set of text that `host` can send in this repository. The first is the start at the root. */
export function viewsOf(project: Project, host: Host): View[] {
  const { machine, root, policy, contexts } = project;
  const injected = injectedSources(policy, machine, contexts);
  const startView = (cwd: string): View => {
    const { sources, omitted } = startedIn(project, host, cwd).loading.start;
    return { host, cwd, sources: [...sources, ...injected], omitted };
  };
  const withReads = (start: View): View[] => {
    const { loading, beyond } = startedIn(project, host, start.cwd);
    const reads = filesWorthReading(project, beyond().sources).map((reading) => {
      const { sources, omitted } = loading.afterReading([reading]);
      return {
        host,
        cwd: start.cwd,
        reading,
        sources: [...start.sources, ...sources],
        omitted: [...start.omitted, ...omitted],
      };
    });
    return [start, ...reads];
  };
  const atRoot = withReads(startView(root));
  const added = atRoot.flatMap(({ sources }) => sources.filter(({ trigger }) => trigger.when === 'read'));
  const others = foldersWorthStarting(project, host, added).filter((cwd) => cwd !== root && cwd !== machine.cwd);
  return [...atRoot, ...(machine.cwd === root ? [] : withReads(startView(machine.cwd))), ...others.map(startView)];
}
