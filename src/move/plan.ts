import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import { isProseFile } from '../markdown/prose-file.ts';
import { ruleOnLine } from '../markdown/rules.ts';
import type { Place } from '../model/place.ts';
import { controlsBacking } from '../policy/backs.ts';
import { lockedTextOf } from '../policy/order/locked-text.ts';
import { locksOf } from '../policy/order/locks.ts';
import type { Project } from '../stack/project.ts';
import { resolveStack } from '../stack/resolve.ts';
import { folderGovernedBy } from '../stack/views.ts';
import { type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { isInside } from '../system/paths.ts';
import { listed } from '../system/words.ts';
import { cutRule, type Excerpt } from './excerpt.ts';
import { withRule } from './insert.ts';
import { type Reach, reachOf } from './reach.ts';
import { rebase } from './rebase.ts';

export interface MoveRequest extends Place {
  /** `folder` is absolute, or from the repository's root. */
  to: 'project' | 'user' | { folder: string } | 'delete';
}

export interface MovePlan {
  /** In the order to write: the copy first, so that a kill in between leaves the rule twice and never nowhere. */
  edits: FileEdit[];
  /** Sentences on what the person should know before agreeing. */
  notes: string[];
}

interface Cut {
  excerpt: Excerpt;
  source: FileEdit;
  /** The hosts that send the file now. */
  senders: Host[];
}

const namesOf = (hosts: readonly Host[], joiner?: string): string =>
  listed(
    hosts.map(({ name }) => name),
    joiner,
  );

function cut(project: Project, { file, line }: Place): Cut {
  const { fs } = project.machine;
  const real = fs.realPath(file);
  const isIt = (other: { file: string }) => real !== undefined && fs.realPath(other.file) === real;
  const stacks = project.hosts.map((host) => ({ ...resolveStack(project, host), host }));
  const known = stacks.flatMap(({ sent, waiting, omitted }) => [...sent, ...waiting, ...omitted]).find(isIt);
  if (!known || !isProseFile(real ?? '')) {
    throw new RuleholdError('It is not a Markdown file of this stack.', {
      file,
      remedy: 'Take FILE:LINE from `rulehold why` or `rulehold show --rules`.',
    });
  }
  if (known.layer === 'managed')
    throw new RuleholdError('It is managed text.', { file, line, remedy: 'Ask whoever manages this machine.' });
  const { before } = planEdit(fs, file, (text) => text);
  const excerpt = cutRule(before ?? '', line);
  if (!excerpt)
    throw new RuleholdError('No rule stands on this line.', {
      file,
      line,
      remedy: '`rulehold show --rules` lists the rules with their lines.',
    });
  const senders = stacks.filter(({ sent, waiting }) => [...sent, ...waiting].some(isIt)).map(({ host }) => host);
  return { excerpt, source: { file, before, after: excerpt.rest }, senders };
}

function folderFor({ root, machine }: Project, to: Exclude<MoveRequest['to'], 'delete'>): string {
  if (typeof to === 'string') return root;
  const written = path.resolve(root, to.folder);
  const folder = machine.fs.realPath(written);
  if (folder !== undefined && machine.fs.stat(folder)?.kind === 'folder' && isInside(root, folder)) return folder;
  throw new RuleholdError('It is not a folder of this repository.', {
    file: written,
    remedy: 'Move to project, user, or a folder that exists.',
  });
}

/** Files that exist come first: a new one is likelier to switch another off. */
function candidateFiles(project: Project, folder: string, senders: readonly Host[]): string[] {
  const { machine, root, instructionFiles } = project;
  const hosts = [...senders, ...project.hosts];
  if (folder === 'user') return hosts.flatMap(({ loader }) => loader.userFile(machine) ?? []);
  const names = hosts.flatMap(({ loader }) => loader.fileNames);
  const existing = instructionFiles.filter(
    (file) => names.includes(path.basename(file)) && folderGovernedBy(root, file) === folder,
  );
  const inFolder = names.map((name) => path.join(folder, name));
  // A link can lead out of the repository, to a file that the person does not mean to change.
  return [...inFolder.filter((file) => existing.includes(file)), ...existing, ...inFolder].filter((file) =>
    isInside(root, machine.fs.realPath(file) ?? file),
  );
}

interface Option extends Reach {
  target: FileEdit;
  referenced: string[];
}

function tryFile(project: Project, { excerpt, source }: Cut, folder: string, file: string): Option[] {
  const { lines, targets } = rebase(project, excerpt.lines, source.file, file);
  const target = planEdit(project.machine.fs, file, (text) => withRule(text ?? '', { ...excerpt, lines }));
  if (target.after === undefined) return [];
  const reach = reachOf({ project, folder, source, target, lines });
  // What the rule itself imports goes with it.
  return [
    { ...reach, displaced: reach.displaced.filter((lost) => !targets.includes(lost)), target, referenced: targets },
  ];
}

function chooseTarget(project: Project, piece: Cut, to: Exclude<MoveRequest['to'], 'delete'>): Option {
  const { machine, showPath } = project;
  const { source, senders } = piece;
  const folder = folderFor(project, to);
  const files = [...new Set(candidateFiles(project, to === 'user' ? to : folder, senders))];
  const isSource = (file: string) => machine.fs.realPath(file) === machine.fs.realPath(source.file);
  if (senders.length > 0 && files.some(isSource))
    throw new RuleholdError('The rule is already there.', { file: source.file });

  const options = files.filter((file) => !isSource(file)).flatMap((file) => tryFile(project, piece, folder, file));
  const reached = options.filter(({ hosts }) => hosts.length > 0);
  const kept = ({ hosts }: Option) => senders.filter((host) => hosts.includes(host)).length;
  const [best] = reached
    .filter(({ displaced }) => displaced.length === 0)
    .sort((a, b) => kept(b) - kept(a) || b.hosts.length - a.hosts.length);
  if (best) return best;
  const [harmful] = reached;
  const why = harmful
    ? `Writing it to ${showPath(harmful.target.file)} would keep text of ${listed(harmful.displaced.map(showPath))} from loading.`
    : 'No file there would carry it to an agent with its meaning kept.';
  throw new RuleholdError(why, { remedy: 'See what loads there with `rulehold show`, or move it by hand.' });
}

function notesOn(
  { root, showPath }: Project,
  { senders }: Cut,
  { target, hosts, onlyFromFolder, referenced }: Option,
): string[] {
  const dropped = senders.filter((host) => !hosts.includes(host));
  const strangers = referenced.filter((file) => isInside(root, file) !== isInside(root, target.file));
  return [
    `${namesOf(hosts)} will send it from ${showPath(target.file)}.`,
    target.before === target.after && 'That file already has the rule.',
    onlyFromFolder.length > 0 && `${namesOf(onlyFromFolder)} will do so only when started in that folder.`,
    dropped.length > 0 && `${namesOf(dropped)} will no longer send it.`,
    strangers.length > 0 &&
      `It refers to ${listed(strangers.map(showPath))}, across the edge of the repository: others may lack that, or need to approve it.`,
  ].filter((note) => note !== false);
}

function controlNotes({ policy, machine }: Project, { file, line }: Place, { source }: Cut): string[] {
  const rule = ruleOnLine({ file, line }, source.before ?? '');
  return (rule ? controlsBacking(rule, policy, machine) : []).map(
    ({ id }) => `The control ${id} backs this rule: update its "backs".`,
  );
}

/** An agent can run `move` too, so it must not be a way round a lock. */
function refuseLocked(project: Project, { file, before, after }: FileEdit): void {
  const lock = locksOf(project).find(
    (one) => lockedTextOf(project, one, file, before) !== lockedTextOf(project, one, file, after),
  );
  if (!lock) return;
  throw new RuleholdError(`This would change text of the locked tier ${lock.tier.name}.`, {
    file,
    remedy: 'Only a person may amend that, by hand or with `rulehold order amend`.',
  });
}

/** Works out a move and writes nothing. */
export function planMove(project: Project, request: MoveRequest): MovePlan {
  const piece = cut(project, request);
  refuseLocked(project, piece.source);
  const controls = controlNotes(project, request, piece);
  if (request.to === 'delete') return { edits: [piece.source], notes: controls };
  const option = chooseTarget(project, piece, request.to);
  refuseLocked(project, option.target);
  return { edits: [option.target, piece.source], notes: [...notesOn(project, piece, option), ...controls] };
}
