import { createHash } from 'node:crypto';
import * as z from 'zod';
import { applyEdits, changesSomething, type FileEdit, planEdit, writeAtomically } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { disk } from '../system/file-system.ts';
import { type Machine, statePath } from '../system/machine.ts';
import { refuseNewerFormat } from '../system/stored-format.ts';
import { parseJson } from '../system/structured.ts';
import { readText } from '../system/text.ts';
import type { MovePlan } from './plan.ts';

const MOST_MOVES = 20;

const journalShape = z.object({
  version: z.literal(1),
  moves: z.array(z.array(z.object({ file: z.string(), before: z.string().optional(), after: z.string().optional() }))),
});

function openJournal(machine: Machine, root: string) {
  const file = statePath(machine, 'moves', `${createHash('sha256').update(root).digest('hex').slice(0, 16)}.json`);
  if (file === undefined)
    throw new RuleholdError('There is no home folder to keep the undo record in.', {
      remedy: 'Set HOME or XDG_STATE_HOME.',
    });
  const { value } = parseJson(readText(disk, file) ?? '{"version":1,"moves":[]}');
  refuseNewerFormat(value, 1, { file });
  const stored = journalShape.safeParse(value);
  if (!stored.success) {
    throw new RuleholdError('This undo record is damaged.', {
      file,
      remedy: 'Delete it to give up undoing earlier moves.',
    });
  }
  return {
    moves: stored.data.moves.map((edits) =>
      edits.map(({ file: edited, before, after }): FileEdit => ({ file: edited, before, after })),
    ),
    save: (moves: FileEdit[][]) =>
      writeAtomically(file, JSON.stringify({ version: 1, moves: moves.slice(-MOST_MOVES) }), { ownerOnly: true }),
  };
}

const textNow = (file: string): string | undefined => planEdit(disk, file, (text) => text).before;

/** The record is written first, so that a move which is cut short can be undone too. */
export function applyMove(machine: Machine, root: string, plan: Pick<MovePlan, 'edits'>): void {
  const { moves, save } = openJournal(machine, root);
  const edits = plan.edits.filter(changesSomething);
  save([...moves, edits]);
  try {
    applyEdits(edits);
  } catch (error) {
    if (edits.every(({ file, after }) => textNow(file) !== after)) save(moves);
    throw error;
  }
}

/** The edits that take back the last move in this repository. The rule returns before its copy goes. */
export function planUndo(machine: Machine, root: string): FileEdit[] {
  const last = openJournal(machine, root).moves.at(-1);
  if (!last) throw new RuleholdError('There is no move to undo in this repository.');
  return last.toReversed().map(({ file, before, after }) => {
    const now = textNow(file);
    if (now === after || now === before) return { file, before: now, after: before };
    throw new RuleholdError('It has changed since the move, and undoing would lose that change.', {
      file,
      remedy: 'Move the rule back with `rulehold move`.',
    });
  });
}

export function undoMove(machine: Machine, root: string, edits = planUndo(machine, root)): FileEdit[] {
  applyEdits(edits);
  const { moves, save } = openJournal(machine, root);
  save(moves.slice(0, -1));
  return edits;
}
