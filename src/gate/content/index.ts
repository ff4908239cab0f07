import path from 'node:path';
import type { FileChange } from '../../model/call.ts';
import type { Control, PolicyLevel } from '../../model/control.ts';
import type { FileEdit } from '../../system/edits.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { readText } from '../../system/text.ts';
import { stringAt } from '../../system/values.ts';
import { mayRunRepositoryCode } from '../trust.ts';
import { type Judgement, judgeEdits } from './judge.ts';
import { scopeOf } from './scope.ts';

export interface ContentCall {
  machine: Machine;
  /** In milliseconds, as `Date.now()` counts. */
  deadline: number;
  moment: 'before-tool' | 'after-tool';
  session: string;
  /** The level of the settings that name the hook. Unless it is `project`, linters need the person's trust. */
  hookLevel: PolicyLevel;
}

const KEPT_FOR_MS = 60 * 60 * 1000;

const reportsAfter = ({ guard }: Control): boolean => guard.kind === 'lint' && guard.when === 'after';

/** The last known text of each file that is judged after its write. Loaded lazily, as it needs `node:crypto`. */
async function earlierTexts({ machine, session }: ContentCall) {
  const { digestOf, forgetOlderThan, keep, keptFolder, recall } = await import('./kept.ts');
  const folder = keptFolder(machine, 'before-write');
  const placeOf = (file: string) => path.join(folder, `${digestOf(session, file)}.json`);
  return {
    of: (file: string) => recall(machine, placeOf(file)),
    note(files: readonly string[]) {
      forgetOlderThan(machine, folder, KEPT_FOR_MS);
      for (const file of files) keep(placeOf(file), { text: readText(machine.fs, file) });
    },
  };
}

/** Files that no control covers are included, because their types can decide what the linter finds in the others. */
function proposedEdits({ fs }: Machine, changes: readonly FileChange[]): FileEdit[] {
  const read = (file: string) => readText(fs, file);
  const edits = new Map(
    changes.map(({ file, proposed }) => [file, { file, before: read(file), after: proposed(read) }]),
  );
  return [...edits.values()];
}

async function writtenEdits(call: ContentCall, files: readonly string[]): Promise<FileEdit[]> {
  const earlier = await earlierTexts(call);
  const edits = files.flatMap((file) => {
    const record = earlier.of(file);
    return record ? { file, before: stringAt(record, 'text'), after: readText(call.machine.fs, file) } : [];
  });
  // Calls that were announced together then each report only their own findings.
  earlier.note(files);
  return edits;
}

/**
 * Judges one edit-tool call or patch by the content and lint controls among `controls`. Call it before the tool, and
 * again after it for the controls that have `when: after`. Throws a RuleholdError if a control cannot be checked.
 */
export async function judgeContent(
  controls: readonly Control[],
  changes: readonly FileChange[],
  call: ContentCall,
): Promise<Judgement> {
  const { machine, deadline, moment, hookLevel } = call;
  const files = [...new Set(changes.map(({ file }) => file))];
  const covering = controls.filter((control) => files.some(scopeOf(control, machine)));
  const [early, late] = [covering.filter((control) => !reportsAfter(control)), covering.filter(reportsAfter)];
  const judging = {
    machine,
    deadline,
    isTrusted: () => mayRunRepositoryCode(machine, projectRootOf(machine), hookLevel),
  };

  if (moment === 'after-tool') return judgeEdits(late, late.length > 0 ? await writtenEdits(call, files) : [], judging);
  if (late.length > 0) (await earlierTexts(call)).note(files);
  return judgeEdits(early, early.length > 0 ? proposedEdits(machine, changes) : [], judging);
}
