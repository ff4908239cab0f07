import type { Host } from '../hosts/host.ts';
import { ruleOnLine } from '../markdown/rules.ts';
import type { Place } from '../model/place.ts';
import { controlsBacking } from '../policy/backs.ts';
import { lockedTextOf } from '../policy/order/locked-text.ts';
import { locksOf } from '../policy/order/locks.ts';
import type { Project } from '../stack/project.ts';
import type { FileEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { isInside } from '../system/paths.ts';
import { listed } from '../system/words.ts';
import { type Cut, cut } from './cut.ts';
import { chooseTarget, type Destination, type Option } from './target.ts';

export interface MoveRequest extends Place {
  to: Destination | 'delete';
}

export interface MovePlan {
  /** In the order to write: the copy first, so that a kill in between leaves the rule twice and never nowhere. */
  edits: FileEdit[];
  /** Sentences on what the person should know before agreeing. */
  notes: string[];
}

const namesOf = (hosts: readonly Host[]): string => listed(hosts.map(({ name }) => name));

function notesOn(
  { root, showPath }: Project,
  { senders, scope }: Cut,
  { target, hosts, onlyFromFolder, referenced }: Option,
): string[] {
  const dropped = senders.filter((host) => !hosts.includes(host));
  const strangers = referenced.filter((file) => isInside(root, file) !== isInside(root, target.file));
  return [
    `${namesOf(hosts)} will send it from ${showPath(target.file)}.`,
    scope !== undefined && `It will no longer be limited to \`${scope}\`.`,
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
