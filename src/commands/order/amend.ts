import path from 'node:path';
import { draftAmendments, planAmendment } from '../../policy/order/amend.ts';
import { AMENDMENTS_FOLDER } from '../../policy/order/locks.ts';
import { openProject } from '../../stack/project.ts';
import { applyEdits, planEdit } from '../../system/edits.ts';
import { RuleholdError } from '../../system/errors.ts';
import { didYouMean } from '../../system/suggest.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session } from '../session.ts';

const nameOf = (draft: string): string => path.parse(draft).name;

const NO_DRAFTS = `No amendment is waiting in ${AMENDMENTS_FOLDER}.`;

/** There is no `--yes`: an agent could pass it as well as a person. */
export async function amend(session: Session, name: string | undefined, { dryRun }: EditOptions): Promise<ExitCode> {
  const project = openProject(session.machine);
  const drafts = draftAmendments(project.machine, project.root);
  if (name === undefined) {
    report(session, { drafts: drafts.map((file) => ({ name: nameOf(file), file })) }, (style) =>
      drafts.length === 0
        ? [NO_DRAFTS]
        : [...drafts.map(style.path), '', 'Read and apply one with `rulehold order amend NAME`.'],
    );
    return 0;
  }
  const draft = drafts.find((file) => nameOf(file) === name || nameOf(file) === nameOf(name));
  if (draft === undefined) {
    const remedy = drafts.length === 0 ? NO_DRAFTS : didYouMean(name, drafts.map(nameOf));
    throw new RuleholdError(`There is no amendment "${name}".`, { remedy });
  }
  const edit = planAmendment(project, draft);
  if (!dryRun && !session.streams.ask) {
    throw new RuleholdError('Only a person at a terminal can apply an amendment.', { remedy: 'Ask the user to.' });
  }
  const written = await offerEdits(session, [edit], { dryRun });
  if (written) applyEdits([planEdit(session.machine.fs, draft, () => undefined)]);
  report(session, { file: edit.file, written }, (style) => [
    written ? `${style.path(edit.file)} is amended, and the draft is removed.` : 'Nothing was written.',
  ]);
  return 0;
}
