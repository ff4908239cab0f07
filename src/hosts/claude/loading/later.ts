import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import type { Source } from '../../../model/source.ts';
import { foldersUpFrom, isInside } from '../../../system/paths.ts';
import { groupBy, uniqueBy } from '../../../system/values.ts';
import type { Loaded } from '../../loader.ts';
import { joined, nothing } from '../../loading/loaded.ts';
import { byName } from './definitions.ts';
import type { Item } from './gather.ts';
import { onlyOmitted, sourcesOf, trulyLost, unless } from './omissions.ts';
import { foldersOpenedBy, isTriggeredBy, nestedAgentsFilesOf, nestedFilesOf, type Waiting } from './reads.ts';
import { isOutOfReach } from './scope.ts';
import type { Session, Switch } from './session.ts';
import { type LateSkill, nestedSkillsOf, type Skills } from './skills.ts';
import type { Start } from './start.ts';

/** A session after its start. */
export interface Running {
  session: Session;
  start: Start;
  skills: Skills;
  waiting: Waiting;
  /** Set if reads load no instruction files. */
  filesOff: Switch | undefined;
  /** Set if reads list no skills. */
  skillsOff: Switch | undefined;
}

/** Keeps the items that are not yet in `sent`, and adds them to it. */
const unsent = (items: readonly Item[], sent: Set<string>): Item[] =>
  items.filter(({ key }) => !sent.has(key) && sent.add(key));

/** Lists each skill once. When two come to share a name, the host renames them and lists both. */
function skillLister({ names }: Skills): (found: readonly LateSkill[]) => Source[] {
  const known = new Map<string, LateSkill>();
  const listed = new Set<string>();
  return (found) => {
    for (const skill of found) known.set(skill.file, skill);
    const namesakes = groupBy(known.values(), ({ name }) => name);
    return [...known.values()]
      .toSorted((a, b) => byName(a, b) || a.file.localeCompare(b.file, 'en'))
      .filter(({ name, file }) => {
        const label = names.has(name) || namesakes.get(name)?.length !== 1 ? file : name;
        return !listed.has(label) && listed.add(label);
      })
      .map(({ source }) => source);
  };
}

const NEEDS_A_FILE: Pick<Omission, 'reason' | 'why'> = {
  reason: 'on-request',
  why: 'Claude Code sends it once a read in this folder succeeds, and the file asked for does not exist yet.',
};

export function afterReading(running: Running, files: readonly string[]): Loaded {
  const { session, start, skills, waiting, filesOff, skillsOff } = running;
  const sent = new Set(start.items.map(({ key }) => key));
  // The plugin keeps a record of its own, so an import can arrive once from each side.
  const sentByPlugin = new Set<string>();
  const list = skillLister(skills);
  const added: Item[] = [];
  const omitted: Omission[] = [];
  const loaded = files.map((file): Loaded => {
    const folders = foldersOpenedBy(session, file);
    if (!folders) return nothing();
    const exists = session.machine.fs.stat(file)?.kind === 'file';
    // A file that the model has read itself is not sent again.
    if (exists) sent.add(file);
    const nested = nestedFilesOf(session, waiting, folders);
    const agents = nestedAgentsFilesOf(session, start, folders);
    const last = waiting.last.filter(({ key }) => !nested.seen.has(key));
    const triggered = [...waiting.first, ...nested.items, ...last].filter(({ source }) => isTriggeredBy(source, file));
    const items = [...unsent(triggered, sent), ...unsent(exists ? agents.items : [], sentByPlugin)];
    const found = [
      ...skills.scoped.filter(({ source }) => isTriggeredBy(source, file)),
      ...(exists ? folders : []).flatMap((folder) => nestedSkillsOf(session, folder, omitted)),
    ];
    const held = exists
      ? []
      : agents.items.map(({ source }) => ({ file: source.file, layer: source.layer, ...NEEDS_A_FILE }));
    added.push(...items);
    omitted.push(...nested.omitted, ...agents.omitted, ...held);
    return joined([
      unless(filesOff, { sources: sourcesOf(items), omitted: [] }),
      unless(skillsOff, { sources: list(found), omitted: [] }),
    ]);
  });
  return joined([...loaded, onlyOmitted(trulyLost(session, omitted, [...start.items, ...added]))]);
}

/** The folders below the start folder that hold one of `files`, directly or in their `.claude`. */
function ownersOf({ machine: { cwd } }: Session, files: readonly string[]): string[] {
  const owners = files
    .filter((file) => isInside(cwd, file))
    .map((file) => path.dirname(foldersUpFrom(file, cwd).find((part) => path.basename(part) === '.claude') ?? file));
  return [...new Set(owners)].filter((folder) => folder !== cwd && isInside(cwd, folder)).toSorted();
}

const OUT_OF_REACH: Pick<Omission, 'reason' | 'why'> = {
  reason: 'outside-start',
  why: 'Its patterns name only files outside the start folder, and reading those loads nothing.',
};

/** All that some read could add, given the repository's instruction files. */
export function onAnyRead(running: Running, files: readonly string[]): Loaded {
  const { session, start, skills, waiting, filesOff, skillsOff } = running;
  const owners = ownersOf(session, files);
  const nested = owners.flatMap((folder) => [
    nestedFilesOf(session, waiting, [folder]),
    nestedAgentsFilesOf(session, start, [folder]),
  ]);
  const atStart = new Set(start.items.map(({ key }) => key));
  const unsentItems = uniqueBy(
    [...waiting.first, ...nested.flatMap((part) => part.items), ...waiting.last],
    ({ key }) => key,
  ).filter(({ key }) => !atStart.has(key));
  const omitted = [...waiting.omitted, ...nested.flatMap((part) => part.omitted)];
  const items = unsentItems.filter(({ source: { file, layer, trigger } }) => {
    const isLost = isOutOfReach(trigger, session.machine.cwd);
    if (isLost) omitted.push({ file, layer, ...OUT_OF_REACH });
    return !isLost;
  });
  const lateSkills = [...skills.scoped, ...owners.flatMap((folder) => nestedSkillsOf(session, folder, omitted))];
  return joined([
    unless(filesOff, { sources: sourcesOf(items), omitted: trulyLost(session, omitted, [...start.items, ...items]) }),
    unless(skillsOff, { sources: lateSkills.map(({ source }) => source), omitted: [] }),
  ]);
}
