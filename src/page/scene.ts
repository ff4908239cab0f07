// What one host is sent, put together from the page's shared tables.
import type { Layer } from '../model/source.ts';
import type { PageData, PageHost, PageOmission, PageSetup, PageSource, Verdicts } from './data.ts';
import type { Route } from './route.ts';

export interface Scene {
  host: PageHost;
  folder: string;
  /** The file being worked on, or empty. */
  file: string;
  context: string;
  verdicts: Verdicts;
  atStart: PageSource[];
  /** What reading `file` adds. */
  added: PageSource[];
  /** What reading some other file would add. */
  waiting: PageSource[];
  omitted: PageOmission[];
  setup: PageSetup;
  unlisted: number;
}

export type Setting = Pick<Route, 'host' | 'start' | 'file' | 'context'>;

export const isBelow = (folder: string, file: string): boolean => folder === '.' || file.startsWith(`${folder}/`);

export function layerOf({ sources, omissions, setups }: PageData, file: string): Layer | undefined {
  const isIt = (part: { file: string }) => part.file === file;
  return (sources.find(isIt) ?? omissions.find(isIt) ?? setups.flatMap(({ hooks }) => hooks).find(isIt))?.layer;
}

function at<Item>(items: readonly Item[], index: number | undefined): Item {
  const item = items[index ?? 0] ?? items[0];
  if (item === undefined) throw new Error('The data of this page is damaged.');
  return item;
}

/** What a link asks for and this page lacks falls back to the default. */
export function sceneOf(data: PageData, setting: Setting): Scene {
  const { hosts, folders, fileGroups, contexts, opening, lists } = data;
  const host = hosts.find(({ id }) => id === setting.host) ?? at(hosts, 0);
  const context = contexts.find(({ name }) => name === setting.context) ?? at(contexts, 0);
  const folder = folders.find((name) => name === setting.start) ?? opening.start;
  const wanted = setting.file ?? opening.file;
  const group = wanted !== '' && isBelow(folder, wanted) ? fileGroups.findIndex((files) => files.includes(wanted)) : -1;
  const start = at(host.starts, folders.indexOf(folder));
  const verdicts = at(data.verdicts, context.verdicts);
  const read = start.reads[group];

  const pick = <Item>(table: Item[], ...named: (number | undefined)[]) =>
    named.flatMap((list) => lists[list ?? -1] ?? []).flatMap((index) => table[index] ?? []);
  const [atStart, added] = [pick(data.sources, start.sources, verdicts.injected), pick(data.sources, read?.sources)];
  const nameOf = ({ file, kind }: PageSource) => `${kind === 'description'} ${file}`;
  const sent = new Set([...atStart, ...added].map(nameOf));
  return {
    host,
    folder,
    file: group === -1 ? '' : wanted,
    context: context.name,
    verdicts,
    atStart,
    added,
    waiting: pick(data.sources, start.waiting).filter((source) => !sent.has(nameOf(source))),
    omitted: [...new Set(pick(data.omissions, start.omitted, read?.omitted))].sort((a, b) => a.rank - b.rank),
    setup: at(data.setups, start.setup),
    unlisted: start.unlisted,
  };
}
