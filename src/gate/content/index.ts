import path from 'node:path';
import type { FileChange } from '../../model/call.ts';
import type { Control, PolicyLevel } from '../../model/control.ts';
import type { FileEdit } from '../../system/edits.ts';
import type { FileSystem } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { readText } from '../../system/text.ts';
import { memoize, stringAt } from '../../system/values.ts';
import { mayRunRepositoryCode } from '../trust.ts';
import { type Judgement, judgeEdits } from './judge.ts';
import { forgetOlderThan, keep, keptFolder, nameFor, recall } from './kept.ts';
import { landingPath, scopeOf } from './scope.ts';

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

// A write through a link to nothing makes a new file.
const presentText = (fs: FileSystem, file: string): string | undefined => readText(fs, landingPath(fs, file));

/** The last known text of each file that is judged after its write. */
function earlierTexts({ machine, session }: ContentCall) {
  const folder = keptFolder(machine, 'before-write');
  const placeOf = (file: string) => path.join(folder, `${nameFor(session, file)}.json`);
  return {
    of: (file: string) => recall(machine, placeOf(file)),
    note(files: readonly string[]) {
      forgetOlderThan(machine, folder, KEPT_FOR_MS);
      for (const file of files) keep(placeOf(file), { text: presentText(machine.fs, file) });
    },
  };
}

/** Files that no control covers are included, because their types can decide what the linter finds in the others. */
function proposedEdits({ fs }: Machine, changes: readonly FileChange[]): FileEdit[] {
  const read = (file: string) => presentText(fs, file);
  const edits = new Map(
    changes.map(({ file, proposed }) => [file, { file, before: read(file), after: proposed(read) }]),
  );
  return [...edits.values()];
}

function writtenEdits(call: ContentCall, files: readonly string[]): FileEdit[] {
  const earlier = earlierTexts(call);
  const edits = files.flatMap((file) => {
    const record = earlier.of(file);
    return record ? { file, before: stringAt(record, 'text'), after: presentText(call.machine.fs, file) } : [];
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
    isTrusted: memoize((root: string) => mayRunRepositoryCode(machine, root, hookLevel)),
  };

  if (moment === 'after-tool') return judgeEdits(late, late.length > 0 ? writtenEdits(call, files) : [], judging);
  if (late.length > 0) earlierTexts(call).note(files);
  return judgeEdits(early, early.length > 0 ? proposedEdits(machine, changes) : [], judging);
}
