import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import type { Omission } from '../model/omission.ts';
import type { Source } from '../model/source.ts';
import { injectedSources } from '../policy/injected.ts';
import { foldersUpFrom, relativePosix } from '../system/paths.ts';
import { groupBy, memoize, uniqueBy } from '../system/values.ts';
import type { Project } from './project.ts';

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
  return path.join(root, ...(hostFolder === -1 ? folders : folders.slice(0, hostFolder)));
}

/** One file for each different set of sources that a read can add, so that 20,000 files need not all be read. */
function filesWorthReading({ root, files }: Project, waiting: readonly Source[]): string[] {
  const triggers = waiting.flatMap(({ trigger }) => (trigger.when === 'read' ? [trigger] : []));
  if (triggers.length === 0) return [];
  const byFolder = groupBy(triggers.entries(), ([, { folder }]) => folder);
  const inReach = memoize((folder: string) => {
    const absolute = path.join(root, folder);
    const reached = foldersUpFrom(absolute).flatMap((above) => byFolder.get(above) ?? []);
    const scoped = uniqueBy(
      reached.filter(([, { matches }]) => matches),
      ([, { folder: base, patterns }]) => [base, patterns].join('\0'),
    );
    return { absolute, scoped, always: reached.find(([, { matches }]) => !matches)?.[0] };
  });
  const chosen = new Map<string, string>();
  for (const file of files) {
    const nameStart = file.lastIndexOf('/') + 1;
    const { absolute, scoped, always } = inReach(file.slice(0, Math.max(0, nameStart - 1)));
    const whole = `${absolute}${path.sep}${file.slice(nameStart)}`;
    const matched = scoped.filter(([, { matches }]) => matches?.(whole)).map(([index]) => index);
    const key = `${always}:${matched.join()}`;
    // Reading an instruction file itself is a special case in some hosts, so another file stands in where one exists.
    const isBetter = chosen.get(key)?.endsWith('.md') ?? true;
    if (isBetter && (always !== undefined || matched.length > 0)) chosen.set(key, whole);
  }
  return [...chosen.values()];
}

/** Each different set of text that `host` can send in this repository. The first is the start at the root. */
export function viewsOf(project: Project, host: Host): View[] {
  const { machine, root, policy, contexts, instructionFiles } = project;
  const injected = injectedSources(policy, machine, contexts);
  const ownFiles = instructionFiles.filter((file) => host.loader.recognises(relativePosix(root, file)));
  const startFolders = new Set([root, machine.cwd, ...ownFiles.map((file) => folderGovernedBy(root, file))]);

  return [...startFolders].flatMap((cwd) => {
    const loading = host.loader.load({ ...machine, cwd });
    const start: View = { host, cwd, sources: [...loading.start.sources, ...injected], omitted: loading.start.omitted };
    if (cwd !== root && cwd !== machine.cwd) return [start];
    const reads = filesWorthReading(project, loading.beyondStart(instructionFiles).sources).map((reading) => {
      const { sources, omitted } = loading.afterReading([reading]);
      return { host, cwd, reading, sources: [...start.sources, ...sources], omitted: [...start.omitted, ...omitted] };
    });
    return [start, ...reads];
  });
}
