import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import type { Source } from '../../../model/source.ts';
import { foldersUpFrom, isInside } from '../../../system/paths.ts';
import { onReadBelow } from '../../loading/loaded.ts';
import { repeatTest, shadowOf } from './agents-md.ts';
import { type Entry, gather, type Item, newPass, type Pass } from './gather.ts';
import { lostAgentsFiles } from './omissions.ts';
import { managedRulesOf, placesIn, userRulesOf } from './places.ts';
import { gatherRules, type RulesFolder } from './rules.ts';
import type { Session } from './session.ts';
import type { Start } from './start.ts';

/** The scoped rules that wait from the start: `first` come before a read's nested files, and `last` after them. */
export interface Waiting {
  first: Item[];
  last: Item[];
  /** The files that the walk for `first` meets. A read's walk goes on from there, and passes them over. */
  seen: ReadonlySet<string>;
  omitted: Omission[];
}

export function waitingRulesOf(session: Session): Waiting {
  const pass = newPass(session, false);
  const scopedIn = (folders: readonly RulesFolder[]): Item[] =>
    folders.flatMap((folder) => gatherRules(pass, folder).scoped);
  return {
    first: scopedIn([...managedRulesOf(session), ...userRulesOf(session)]),
    seen: new Set(pass.seen),
    last: scopedIn(session.folders.flatMap((folder) => placesIn(session, folder).rules)),
    omitted: pass.omitted,
  };
}

/** The folders that a read of `file` opens, from just below the start folder. Undefined if it loads nothing. */
export function foldersOpenedBy({ machine: { fs, cwd } }: Session, file: string): string[] | undefined {
  const existing = foldersUpFrom(file).find((candidate) => fs.stat(candidate) && fs.realPath(candidate));
  const real = existing === undefined ? undefined : fs.realPath(existing);
  if (file === cwd || !isInside(cwd, file) || !isInside(cwd, real ?? file)) return undefined;
  return foldersUpFrom(path.dirname(file), cwd).slice(0, -1).toReversed();
}

export const isTriggeredBy = ({ trigger }: Source, file: string): boolean =>
  trigger.when === 'read' && (trigger.matches?.(file) ?? true);

const waitingBelow = (folder: string, items: readonly Item[]): Item[] =>
  items.map((item) => ({ ...item, source: { ...item.source, trigger: onReadBelow(folder) } }));

const gatherAll = (pass: Pass, entries: readonly Entry[]): Item[] => entries.flatMap((entry) => gather(pass, entry));

/** All that these folders can add, scoped rules included. */
export function nestedFilesOf(
  session: Session,
  waiting: Waiting,
  folders: readonly string[],
): Pass & { items: Item[] } {
  const pass = { ...newPass(session, false), seen: new Set(waiting.seen) };
  const items = folders.flatMap((folder) => {
    const { shared, local, rules } = placesIn(session, folder);
    const main = gatherAll(pass, [...shared, ...local]);
    const found = rules.map((rulesFolder) => gatherRules(pass, rulesFolder));
    return [
      ...waitingBelow(folder, [...main, ...found.flatMap(({ plain }) => plain)]),
      ...found.flatMap(({ scoped }) => scoped),
    ];
  });
  return { items, ...pass };
}

/** The AGENTS.md files of these folders that the plugin would send. */
export function nestedAgentsFilesOf(
  session: Session,
  start: Start,
  folders: readonly string[],
): { items: Item[]; omitted: Omission[] } {
  const places = folders.map((folder) => ({ folder, ...placesIn(session, folder) }));
  if (!places.some(({ agents }) => agents.length > 0)) return { items: [], omitted: [] };
  const claudePass = newPass(session, true);
  const claudeFiles = places.map(({ shared, local }) => gatherAll(claudePass, [...shared, ...local]));
  const sent = [...start.items, ...claudeFiles.flat()];
  const isRepeat = repeatTest(sent);
  const pass = newPass(session, true);
  const omitted: Omission[] = [];
  const items = places.flatMap(({ folder, agents }, index) => {
    const shadow = start.mode.both ? undefined : claudeFiles[index]?.[0]?.source;
    const off = start.agentsOff?.off ?? (shadow && shadowOf(shadow, 'beside'));
    const found = gatherAll(off ? newPass(session, true) : pass, agents);
    omitted.push(
      ...lostAgentsFiles(off ? found : found.filter(isRepeat), sent, off, start.agentsOff?.reason ?? 'shadowed'),
    );
    return off
      ? []
      : waitingBelow(
          folder,
          found.filter((item) => !isRepeat(item)),
        );
  });
  return { items, omitted: [...omitted, ...pass.omitted] };
}
