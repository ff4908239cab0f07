import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import type { Source, SourceLine, Trigger } from '../../../model/source.ts';
import { isGitIgnored } from '../../../system/git-ignored.ts';
import { relativePosix } from '../../../system/paths.ts';
import { uniqueBy } from '../../../system/values.ts';
import type { Loaded } from '../../loader.ts';
import { settingAt } from '../settings.ts';
import {
  admitted,
  byName,
  type Definition,
  definitionAt,
  definitionsOn,
  fieldLines,
  fieldOf,
  firstOfEachName,
  lockOn,
  type Shelf,
  shelvesOf,
  sourceOf,
} from './definitions.ts';
import { scopeOf, triggerOf } from './scope.ts';
import { isYes, type Session, switchOf } from './session.ts';

const LONGEST_DESCRIPTION = 1536;
const LONGEST_FIRST_LINE = 100;

/** A skill that is listed only after some read. */
export interface LateSkill extends Definition {
  source: Source;
}

export interface Skills extends Loaded {
  /** The names listed at the start. */
  names: Set<string>;
  scoped: LateSkill[];
}

function skillsOn(session: Session, { folder, layer }: Shelf): Definition[] {
  return session.machine.fs
    .list(folder)
    .flatMap(({ name }) => definitionAt(session, path.join(folder, name, 'SKILL.md'), layer, name))
    .toSorted(byName);
}

/** A command is named by its path, as in `db:migrate`. A folder with a SKILL.md is one command. */
function commandsOn(session: Session, shelf: Shelf): Definition[] {
  const found = definitionsOn(session, shelf);
  const skillFolders = new Set(found.filter(({ name }) => name === 'SKILL').map(({ file }) => path.dirname(file)));
  return found
    .filter(({ file, name }) => name === 'SKILL' || !skillFolders.has(path.dirname(file)))
    .map((command) => {
      const name = relativePosix(shelf.folder, command.file).replace(/(?:\/SKILL)?\.md$/, '');
      return { ...command, name: name.replaceAll('/', ':') };
    });
}

function firstLineOf({ parts }: Definition): SourceLine[] {
  const first = parts.body.find(({ text }) => text.trim() !== '');
  if (!first) return [];
  const text = first.text.trim().replace(/^#+\s+/, '');
  return [{ ...first, text: text.length > LONGEST_FIRST_LINE ? `${text.slice(0, LONGEST_FIRST_LINE - 3)}...` : text }];
}

function listingOf(skill: Definition): Source {
  const description = fieldOf(skill, 'description');
  const lines = [
    ...(description === undefined ? firstLineOf(skill) : fieldLines(skill, 'description', description)),
    ...fieldLines(skill, 'when_to_use', fieldOf(skill, 'when_to_use') ?? ''),
  ];
  let room = LONGEST_DESCRIPTION;
  const kept = lines.flatMap(({ line, text }) => {
    const left = room;
    room -= text.length + 1;
    if (left <= 0) return [];
    return [{ line, text: text.length > left ? `${text.slice(0, left - 1)}…` : text }];
  });
  return sourceOf(skill, 'description', kept);
}

function listable(session: Session, skills: readonly Definition[], omitted: Omission[]): Definition[] {
  if (skills.length === 0) return [];
  const lock = lockOn(session, 'skills');
  const noManaged = switchOf(session, ['CLAUDE_CODE_DISABLE_POLICY_SKILLS'], 'lists no managed skill');
  const distinct = uniqueBy(skills, ({ file }) => session.machine.fs.realPath(file));
  return admitted(distinct, omitted, (skill) => {
    const off = skill.layer === 'managed' ? noManaged : lock;
    if (off) return { reason: 'excluded', ...off };
    if (isYes(fieldOf(skill, 'disable-model-invocation'))) {
      return { reason: 'on-request', why: `Claude Code sends it only when you type /${skill.name}.` };
    }
    const override = settingAt(session.settings, 'skillOverrides', skill.name);
    if (!override || override.value === 'on') return undefined;
    return { reason: 'excluded', why: 'skillOverrides hides its description from the model.', cause: override.place() };
  });
}

const late = (skill: Definition, trigger: Trigger): LateSkill => ({
  ...skill,
  source: { ...listingOf(skill), trigger },
});

/** The descriptions of skills, shelf by shelf, and then of commands. */
export function skillsOf(session: Session): Skills {
  const { cwd } = session.machine;
  const omitted: Omission[] = [];
  const found = shelvesOf(session, 'skills').flatMap((shelf) => skillsOn(session, shelf));
  const commands = shelvesOf(session, 'commands').flatMap((shelf) => commandsOn(session, shelf));
  const isCommand = new Set(commands);
  const scoped: LateSkill[] = [];
  const atStart = listable(session, [...found, ...commands.toSorted(byName)], omitted).filter((skill) => {
    const scope = isCommand.has(skill) ? undefined : scopeOf(skill.parts);
    if (scope) scoped.push(late(skill, triggerOf(scope, cwd, cwd)));
    return !scope;
  });
  const { winners, omitted: shadowed } = firstOfEachName(atStart);
  return {
    sources: winners.map(listingOf),
    omitted: [...omitted, ...shadowed],
    names: new Set(winners.map(({ name }) => name)),
    scoped,
  };
}

/** The skills that a read below `folder` discovers. Their own `paths` play no part. */
export function nestedSkillsOf(session: Session, folder: string, omitted: Omission[]): LateSkill[] {
  const found = skillsOn(session, { folder: path.join(folder, '.claude', 'skills'), layer: 'nested' });
  const { machine, gitRoot } = session;
  const why = 'Claude Code looks for no skills in a folder that git ignores.';
  const visible = admitted(found, omitted, () =>
    gitRoot !== undefined && isGitIgnored(machine.fs, gitRoot, folder) ? { reason: 'never-read', why } : undefined,
  );
  return listable(session, visible, omitted).map((skill) => late(skill, { when: 'read', folder }));
}
