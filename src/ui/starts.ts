// Each host, started in each folder that has instructions, and then reading each kind of file below it.
import path from 'node:path';
import { isGateHook } from '../hosts/hooks/gate-status.ts';
import type { Host } from '../hosts/host.ts';
import type { Batch, PageData, PageSetup, PageStart } from '../page/data.ts';
import { evidenceFor } from '../report/stack/overview.ts';
import { startedIn } from '../stack/started.ts';
import type { Survey } from '../stack/survey.ts';
import { folderGovernedBy } from '../stack/views.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { maskSecrets } from '../system/secrets.ts';
import { groupBy } from '../system/values.ts';
import { type Catalogue, shownPlace } from './catalogue.ts';
import { groupFiles } from './file-groups.ts';
import { newTable } from './table.ts';

/** Past this many, only one file of each group is offered. */
const MOST_FILES = 50_000;

/** For each folder, the items that lie in or below it. */
function byAncestor<Item>(items: Iterable<Item>, folderOf: (item: Item) => string): (folder: string) => Item[] {
  const pairs = [...items].flatMap((item) => foldersUpFrom(folderOf(item)).map((folder) => ({ folder, item })));
  const groups = groupBy(pairs, ({ folder }) => folder);
  return (folder) => groups.get(folder)?.map(({ item }) => item) ?? [];
}

/** A start lists the files above and below it. To list every other branch too would make the page quadratic. */
function candidatesIn({ root, machine, instructionFiles }: Survey): (cwd: string) => readonly string[] {
  const governed = (file: string) => folderGovernedBy(root, file);
  const [own, below] = [groupBy(instructionFiles, governed), byAncestor(instructionFiles, governed)];
  const above = (cwd: string) => foldersUpFrom(path.dirname(cwd), root).flatMap((folder) => own.get(folder) ?? []);
  return (cwd) => (cwd === root || cwd === machine.cwd ? instructionFiles : [...above(cwd), ...below(cwd)]);
}

function setupOf(survey: Survey, host: Host, cwd: string) {
  const machine = { ...survey.machine, cwd };
  const { hooks, permissions, omitted } = host.hooks.discover(machine);
  const setup: PageSetup = {
    hooks: hooks.map((hook) => {
      const { layer, event, moment, matcher, action, args = [], inactive } = hook;
      const facts = { layer, event, moment, matcher, inactive, isGate: isGateHook(machine, hook) };
      const shown = hook.type === 'plugin' ? survey.showPath(action) : [action, ...args].join(' ');
      return { ...shownPlace(survey, hook), ...facts, action: maskSecrets(shown) };
    }),
    permissions: permissions.map((rule) => ({ ...rule, ...shownPlace(survey, rule), rule: maskSecrets(rule.rule) })),
  };
  return { setup, dropped: omitted };
}

export function startsOf(
  survey: Survey,
  { sourceList, omissionList }: Catalogue,
  { reading, isDraft }: { reading?: string; isDraft: boolean },
): Pick<PageData, 'hosts' | 'folders' | 'fileGroups' | 'setups'> {
  const { machine, root, hosts, files, instructionFiles, showPath } = survey;
  const others = isDraft ? [] : [root, ...instructionFiles.map((file) => folderGovernedBy(root, file))];
  const folders = [...new Set([machine.cwd, ...others])].sort();
  const candidatesOf = candidatesIn(survey);
  const loaded = hosts.flatMap((host) =>
    folders.map((cwd) => {
      const [{ loading, beyond }, candidates] = [startedIn(survey, host, cwd), candidatesOf(cwd)];
      const unlisted = instructionFiles.length - candidates.length;
      return { host, cwd, loading, unlisted, beyond: unlisted === 0 ? beyond() : loading.beyondStart(candidates) };
    }),
  );
  const waiting = loaded.flatMap(({ host, beyond }) => beyond.sources.map((source) => [host.id, source] as const));
  const groups = groupFiles(survey, folders, waiting, reading === undefined ? [] : [reading]);
  const groupsBelow = byAncestor(groups.entries(), ([, [first]]) => path.dirname(first));
  const setups = newTable<PageSetup>();

  const describe = ({ host, cwd, loading, unlisted, beyond }: (typeof loaded)[number]): PageStart => {
    const { setup, dropped } = setupOf(survey, host, cwd);
    const sources = sourceList(loading.start.sources);
    const reads: Record<number, Batch> = {};
    for (const [group, [first]] of groupsBelow(cwd)) {
      const added = loading.afterReading([first]);
      if (added.sources.length + added.omitted.length === 0) continue;
      reads[group] = { sources: sourceList(added.sources), omitted: omissionList(added.omitted) };
    }
    return {
      sources,
      waiting: sourceList(beyond.sources),
      omitted: omissionList([...loading.start.omitted, ...beyond.omitted, ...dropped]),
      reads,
      setup: setups.indexOf(JSON.stringify(setup), () => setup),
      unlisted,
    };
  };

  return {
    hosts: Array.from(
      groupBy(loaded, ({ host }) => host),
      ([host, starts]) => {
        const { id, name, loader } = host;
        return { id, name, evidence: evidenceFor(host), fileName: loader.fileNames[0], starts: starts.map(describe) };
      },
    ),
    folders: folders.map(showPath),
    fileGroups: groups.map((group) => (files.length > MOST_FILES ? group.slice(0, 1) : group).map(showPath)),
    setups: setups.items,
  };
}
