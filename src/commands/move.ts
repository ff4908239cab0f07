import path from 'node:path';
import { applyMove, planUndo, undoMove } from '../move/journal.ts';
import { type MovePlan, type MoveRequest, planMove } from '../move/plan.ts';
import { diffLines } from '../report/diff.ts';
import { printable, wrap } from '../report/terminal.ts';
import { changesSomething } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { projectRootOf } from '../system/repository.ts';
import { openProjectToView } from './open-project.ts';
import { parsePlace } from './place.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session, tell } from './session.ts';

export interface MoveOptions extends EditOptions {
  to?: string;
  delete?: boolean;
  undo?: boolean;
  host?: string;
}

function destinationOf({ machine }: Session, { to, delete: isDelete }: MoveOptions): MoveRequest['to'] {
  if (isDelete) return 'delete';
  if (to === undefined)
    throw new RuleholdError('Say where the rule goes.', {
      remedy: 'Pass --to project, --to user, --to FOLDER or --delete.',
    });
  return to === 'project' || to === 'user' ? to : { folder: path.resolve(machine.cwd, to) };
}

async function offer(
  session: Session,
  { edits, notes }: MovePlan,
  options: MoveOptions,
  write: () => void,
): Promise<ExitCode> {
  if (notes.length > 0) tell(session, ...wrap(printable(notes.join(' ')), session.style.width), '');
  const written = await offerEdits(session, edits, options, write);
  const changes = edits.filter(changesSomething).map((edit) => ({ file: edit.file, diff: diffLines(edit) }));
  const done = options.undo ? 'Undone.' : 'Done. `rulehold move --undo` takes it back.';
  report(session, { written, changes, notes }, () => [written ? done : 'Nothing was written.']);
  return 0;
}

export async function move(session: Session, place: string | undefined, options: MoveOptions): Promise<ExitCode> {
  const { machine } = session;
  const root = projectRootOf(machine);
  if (options.undo) {
    if (place !== undefined)
      throw new RuleholdError('--undo takes back the last move, and takes no rule.', { remedy: `Leave out ${place}.` });
    const edits = planUndo(machine, root);
    // A move that was cut short before its first write has only its record to take back.
    if (!options.dryRun && !edits.some(changesSomething)) undoMove(machine, root, edits);
    return offer(session, { edits, notes: [] }, options, () => undoMove(machine, root, edits));
  }
  if (place === undefined)
    throw new RuleholdError('Name the rule to move.', { remedy: 'Write FILE:LINE, as `rulehold why` shows it.' });
  const request = { ...parsePlace(session, place), to: destinationOf(session, options) };
  const plan = planMove(openProjectToView(session, options), request);
  return offer(session, plan, options, () => applyMove(machine, root, plan));
}
