import path from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { HOSTS } from '../../hosts/registry.ts';
import type { Omission } from '../../model/omission.ts';
import type { Place } from '../../model/place.ts';
import type { Source } from '../../model/source.ts';
import type { Stack } from '../../model/stack.ts';
import { resolveStack } from '../../stack/resolve.ts';
import type { Survey } from '../../stack/survey.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { listed } from '../../system/words.ts';

/** One host's omission, however many views show it. */
export interface Loss extends Omission {
  host: Host;
  /** The start folders in which it occurs. */
  folders: Set<string>;
}

export type Some<Item> = [Item, ...Item[]];

/** Each host started at the repository's root, wherever `check` itself was started. */
export const rootStacksOf = weakMemo((survey: Survey): Map<Host, Stack> => {
  const { hosts, stacks, machine, root } = survey;
  const atRoot = { ...survey, machine: { ...machine, cwd: root } };
  return new Map(
    hosts.map((host, index) => [host, (machine.cwd === root && stacks[index]) || resolveStack(atRoot, host)]),
  );
});

export const lossesOf = weakMemo((survey: Survey): Loss[] => {
  const losses = new Map<string, Loss>();
  const whole = Array.from(rootStacksOf(survey), ([host, { cwd, omitted }]) => ({ host, cwd, omitted }));
  for (const { host, cwd, omitted } of [...whole, ...survey.views]) {
    for (const omission of omitted) {
      const { file, reason, cause } = omission;
      const key = [host.id, file, reason, cause?.file, cause?.line].join('\0');
      const loss = losses.get(key) ?? { ...omission, host, folders: new Set() };
      losses.set(key, loss);
      loss.folders.add(cwd);
    }
  }
  return [...losses.values()];
});

/** All that each host can send, from any folder and after any read, each run of text once. */
export const sourcesByHost = weakMemo((survey: Survey): Map<Host, Source[]> => {
  const viewsByHost = groupBy(survey.views, ({ host }) => host);
  return new Map(
    Array.from(rootStacksOf(survey), ([host, { sent, waiting }]) => {
      const inViews = viewsByHost.get(host)?.flatMap(({ sources }) => sources) ?? [];
      const distinct = uniqueBy(new Set([...sent, ...waiting, ...inViews]), ({ file, kind, lines }) =>
        [file, kind === 'description', lines[0]?.line].join('\0'),
      );
      return [host, distinct];
    }),
  );
});

export const realPathOf = ({ machine }: Survey, file: string): string => machine.fs.realPath(file) ?? file;

/** Markdown that the repository holds and that is sent as instructions: no description, setting or imported code. */
export const isTeamProse = ({ root }: Survey, { file, kind, layer }: Source): boolean =>
  (kind === 'instructions' || kind === 'rules' || (kind === 'import' && /\.(?:md|mdc)$/i.test(file))) &&
  (layer === 'project' || layer === 'nested') &&
  isInside(root, file);

/** Each such file once, as the first host that sends it reads it. */
export const teamProseOf = weakMemo((survey: Survey): Source[] => {
  const runs = [...sourcesByHost(survey)].flatMap(([host, sources]) =>
    sources.filter((source) => isTeamProse(survey, source)).map((source) => ({ host, source })),
  );
  return Array.from(groupBy(runs, ({ source }) => realPathOf(survey, source.file))).flatMap(([file, group]) =>
    group
      .filter(({ host, source }) => host === group[0].host && source.file === group[0].source.file)
      .map(({ source }) => (isInside(survey.root, file) ? { ...source, file } : source)),
  );
});

/** The hosts that the repository has files for, or the one that was asked for. */
export const teamHostsOf = weakMemo(({ hosts, files }: Survey): Host[] =>
  hosts.length === 1 ? hosts : hosts.filter(({ loader }) => files.some((file) => loader.isSignOfUse(file))),
);

const HOST_FOLDER = new RegExp(`(?:^|/)(?:dot_[^/]+|\\.?(?:${HOSTS.map(({ id }) => id).join('|')}))/`);

/** A dotfiles repository keeps a user's own files, such as `codex/AGENTS.md`, to be installed somewhere else. */
export function isKeptForAHome({ root }: Survey, file: string): boolean {
  const relative = relativePosix(root, file);
  const isMainFile = HOSTS.some(({ loader }) => loader.fileNames[0] === path.basename(file));
  return isMainFile && isInside(root, file) && HOST_FOLDER.test(relative);
}

const textsByHost = weakMemo((survey: Survey) => {
  const namesIn = ({ lines }: Source) =>
    lines.flatMap(({ text }) => (text.includes('.md') ? text.split(/[^\w./-]+/) : []));
  return new Map(
    Array.from(sourcesByHost(survey), ([host, sources]) => {
      const named = sources.flatMap((source) =>
        namesIn(source).flatMap((word) => {
          const name = word.replace(/\.$/, '');
          return /\.mdc?$/.test(name) ? [path.join(path.dirname(source.file), name), path.join(survey.root, name)] : [];
        }),
      );
      return [host, new Set(named)];
    }),
  );
});

/** Whether text that `host` sends names `file`, so that the model may open it by itself. */
export const isPointedTo = (survey: Survey, host: Host, file: string): boolean =>
  textsByHost(survey).get(host)?.has(file) ?? false;

export const hostIdsOf = (items: readonly { host: Host }[]): string[] => [...new Set(items.map(({ host }) => host.id))];

export const hostNamesOf = (items: readonly { host: Host }[]): string =>
  listed([...new Set(items.map(({ host }) => host.name))]);

export const topOf = ({ file, line = 1 }: { file: string; line?: number }): Place => ({ file, line });

/** "a, b, c and 4 more". */
export const listedInShort = (items: readonly string[]): string =>
  listed(items.length > 4 ? [...items.slice(0, 3), `${items.length - 3} more`] : items);
