import { withBlock } from '../../policy/order/block.ts';
import { syncTargets } from '../../policy/order/sync.ts';
import { wrap } from '../../report/terminal.ts';
import { openProject, type ProjectOptions } from '../../stack/project.ts';
import { surveyOf } from '../../stack/survey.ts';
import { changesSomething, planEdit } from '../../system/edits.ts';
import { RuleholdError } from '../../system/errors.ts';
import { counted, listed } from '../../system/words.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session } from '../session.ts';

export interface SyncOptions extends ProjectOptions, EditOptions {
  outside?: boolean;
}

function summary(
  files: number,
  changed: number,
  { written, removing }: { written: boolean; removing: boolean },
): string {
  if (files === 0) return 'There is no instruction file here to quote the order in.';
  if (changed === 0) return `The order is up to date in ${counted(files, 'file')}.`;
  const verb = removing ? 'removed from' : 'quoted in';
  return `The order ${written ? 'is now' : 'would be'} ${verb} ${counted(changed, 'file')}.`;
}

export async function sync(session: Session, options: SyncOptions): Promise<ExitCode> {
  const survey = surveyOf(openProject(session.machine, options));
  const all = syncTargets(
    survey,
    survey.views.flatMap(({ sources }) => sources),
  );
  const chosen = all.filter(({ outside }) => !outside || options.outside);
  const skipped = all.filter((target) => !chosen.includes(target) && target.orders.length > 0);
  const edits = chosen.map(({ file, orders }) =>
    planEdit(session.machine.fs, file, (text) => text && withBlock(file, text, orders)),
  );
  const changed = edits.filter(changesSomething).length;
  const removing = !survey.policy.orders?.length;
  if (removing && changed === 0) {
    throw new RuleholdError('No order is declared.', { remedy: 'Start one with `rulehold init --preset team`.' });
  }
  const written = await offerEdits(session, edits, options);
  const files = edits.map((edit) => ({ file: edit.file, changed: changesSomething(edit) }));
  report(session, { written, files, skipped: skipped.map(({ file }) => ({ file })) }, ({ width, path }) => {
    const names = listed(skipped.map(({ file }) => path(file)));
    const note = `Left alone, outside the repository: ${names}. Pass --outside to quote it there too.`;
    return [summary(edits.length, changed, { written, removing }), ...(skipped.length === 0 ? [] : wrap(note, width))];
  });
  return 0;
}
