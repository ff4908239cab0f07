import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import type { Layer } from '../../../model/source.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../../system/paths.ts';
import type { Loaded } from '../../loader.ts';
import { layerOf } from '../../loading/loaded.ts';
import { isProse } from './file-types.ts';
import type { Refusal } from './gather.ts';
import { duplicateOf } from './omissions.ts';
import { filesBelow } from './rules.ts';
import { type Session } from './session.ts';

const NOT_MEMORY = 'Claude Code never reads a memory folder here: auto memory is kept per project, under projects/.';

/** Files in the user's and the managed folder that look as if they load, and never do. */
export function straysOutsideProject({ machine: { fs }, userFolder, managedFolder }: Session): Omission[] {
  const strays = (layer: Layer, folder: string, names: string[], tree: string, whyOfTree: string): Omission[] => {
    const remedy = 'Move its text to the CLAUDE.md of this folder, or import it from there.';
    const named = names
      .map((name) => path.join(folder, name))
      .filter((file) => fs.stat(file))
      .map((file) => ({ file, why: `Claude Code does not look for ${path.basename(file)} in this folder.` }));
    const below = filesBelow(fs, path.join(folder, tree))
      .filter(({ file }) => isProse(file))
      .map(({ file }) => ({ file, why: whyOfTree }));
    return [...named, ...below].map((stray) => ({ ...stray, layer, reason: 'never-read', remedy }));
  };
  const managedNames = ['CLAUDE.local.md', 'AGENTS.md', path.join('.claude', 'CLAUDE.md')];
  return [
    ...strays(
      'managed',
      managedFolder,
      managedNames,
      'rules',
      'Claude Code reads managed rules from .claude/rules only.',
    ),
    ...(userFolder === undefined
      ? []
      : strays('user', userFolder, ['CLAUDE.local.md', 'AGENTS.md', 'MEMORY.md'], 'memory', NOT_MEMORY)),
  ];
}

const LOADABLE =
  /(?:^|\/)(?:(?:CLAUDE|AGENTS)\.md|(?<!\.claude\/)CLAUDE\.local\.md|\.claude\/(?:(?:rules|commands|agents|output-styles)\/.+|skills\/[^/]+\/SKILL)\.md)$/;
const NAMES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', 'SKILL.md'];

function whyNeverRead(relative: string): Omit<Refusal, 'reason'> {
  const name = path.posix.basename(relative);
  const meant = NAMES.find((known) => known !== name && known.toLowerCase() === name.toLowerCase());
  if (meant !== undefined) {
    return {
      why: `Claude Code looks for ${meant}, and letter case counts on this file system.`,
      remedy: `Rename it to ${meant}.`,
    };
  }
  if (name === 'CLAUDE.local.md') {
    return {
      why: 'Claude Code looks for CLAUDE.local.md beside .claude, not inside it.',
      remedy: 'Move it up one folder.',
    };
  }
  if (/(?:^|\/)\.claude\/memory\//.test(relative)) return { why: NOT_MEMORY, remedy: 'Move it to .claude/rules.' };
  if (/(?:^|\/)\.claude\/skills\//.test(relative)) {
    return { why: 'Claude Code finds a skill only at .claude/skills/NAME/SKILL.md.', remedy: 'Move it there.' };
  }
  return { why: 'Claude Code does not look for this file.' };
}

function refusalOf(session: Session, file: string, owner: string): Refusal | undefined {
  const relative = relativePosix(session.root, file);
  if (!LOADABLE.test(relative)) return { reason: 'never-read', ...whyNeverRead(relative) };
  if (session.folders.includes(owner)) return undefined;
  const isBelow = isInside(session.machine.cwd, owner);
  if (isBelow && !/\.claude\/(?:commands|agents|output-styles)\//.test(relative)) return undefined;
  const why = isBelow
    ? 'Claude Code finds commands, subagents and styles only from the start folder up.'
    : 'It lies outside the start folder, and reading files there loads nothing.';
  return { reason: 'outside-start', why, remedy: 'Start Claude Code in the folder that it belongs to.' };
}

/** The reason for each of `candidates` that `known` neither sends nor explains. An empty file needs none. */
export function straysAmong(session: Session, candidates: readonly string[], known: Loaded): Omission[] {
  const { fs } = session.machine;
  const explained = new Set([...known.sources, ...known.omitted].map(({ file }) => file));
  const byIdentity = new Map(known.sources.map((source) => [fs.stat(source.file)?.identity, source]));
  return candidates.flatMap((file) => {
    if (explained.has(file)) return [];
    const owner = path.dirname(
      foldersUpFrom(file, session.root).find((part) => path.basename(part).startsWith('.')) ?? file,
    );
    const layer = layerOf(session.root, owner);
    const same = byIdentity.get(fs.stat(file)?.identity ?? file);
    if (same) return [duplicateOf({ file, layer }, same)];
    const refusal = refusalOf(session, file, owner);
    return refusal ? [{ file, layer, ...refusal }] : [];
  });
}
