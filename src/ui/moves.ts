// Moving a rule from the page. A request names a rule that the page shows, never a path to write to.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { applyMove, planUndo, undoMove } from '../move/journal.ts';
import { type MovePlan, planMove } from '../move/plan.ts';
import type { MovePreview, MoveRequest } from '../page/data.ts';
import { diffLines } from '../report/diff.ts';
import { printable } from '../report/terminal.ts';
import { changesSomething, type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import type { Snapshot } from './snapshot.ts';

const MOST_PREVIEWS = 20;

const moveShape: z.ZodType<MoveRequest> = z.object({
  file: z.string(),
  line: z.int(),
  text: z.string(),
  to: z.union([z.enum(['project', 'user', 'delete']), z.object({ folder: z.string() })]),
});
const idShape = z.object({ id: z.string() });

function parsed<Value>(shape: z.ZodType<Value>, body: unknown): Value {
  const result = shape.safeParse(body);
  if (result.success) return result.data;
  throw new RuleholdError('That is not a request that the page makes.');
}

function changeOf({ before, after }: FileEdit): MovePreview['diffs'][number]['change'] {
  if (before === undefined) return 'new';
  return after === undefined ? 'deleted' : 'changed';
}

/** The three requests that can lead to a write, by name. */
export function moveActions(machine: Machine, current: () => Snapshot): Map<string, (body: unknown) => object> {
  const previews = new Map<string, MovePlan>();
  let applied: (MovePlan & { id: string }) | undefined;

  function preview(body: unknown): MovePreview {
    const { file, line, text, to } = parsed(moveShape, body);
    const { survey, rules } = current();
    const { showPath } = survey;
    const rule = rules.find(
      (known) => known.line === line && printable(known.text) === text && printable(showPath(known.file)) === file,
    );
    if (!rule) throw new RuleholdError('That rule is not in the stack as it stands now.', { remedy: 'Pick it again.' });
    const { edits, notes } = planMove(survey, { file: rule.file, line, to });
    const changes = edits.filter(changesSomething);
    const id = randomUUID();
    previews.set(id, { edits: changes, notes });
    for (const old of [...previews.keys()].slice(0, -MOST_PREVIEWS)) previews.delete(old);
    const diffs = changes.map((edit) => ({
      file: showPath(edit.file),
      change: changeOf(edit),
      lines: diffLines(edit),
    }));
    return { id, diffs, notes };
  }

  function apply(body: unknown): object {
    const { id } = parsed(idShape, body);
    const plan = previews.get(id);
    if (!plan) throw new RuleholdError('That preview is no longer open.', { remedy: 'Preview the move again.' });
    previews.delete(id);
    // `applyMove` refuses this too, but its remedy is for a terminal.
    const changed = plan.edits.find(({ file, before }) => planEdit(machine.fs, file, (text) => text).before !== before);
    if (changed) {
      const details = { file: changed.file, remedy: 'Preview the move again.' };
      throw new RuleholdError('It changed in the meantime, so nothing was written.', details);
    }
    applyMove(machine, current().survey.root, plan);
    applied = { ...plan, id };
    return {};
  }

  function undo(body: unknown): object {
    const { id } = parsed(idShape, body);
    const { root } = current().survey;
    const own = applied?.id === id ? applied.edits.toReversed() : [];
    const edits = planUndo(machine, root);
    // The undo record is shared with `rulehold move` and with other pages, so its last move may not be this one.
    const isOwn = own.length === edits.length && own.every((edit, at) => edit.before === edits[at]?.after);
    if (!isOwn) throw new RuleholdError('That is not the latest move.', { remedy: 'Use `rulehold move --undo`.' });
    undoMove(machine, root, edits);
    applied = undefined;
    return {};
  }

  return new Map(Object.entries({ preview, apply, undo }));
}
