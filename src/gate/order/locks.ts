// Runs on every write, so it goes by paths first, and loads the Markdown parser only for a file that holds a lock.
import type { Decision, FileChange } from '../../model/call.ts';
import { AMENDMENTS_FOLDER, type Lock, lockIdOf, locksOf } from '../../policy/order/locks.ts';
import type { Setting } from '../../policy/order/tiers.ts';
import { filesAt, reachOf } from '../../policy/paths.ts';
import { displayPath } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { readText } from '../../system/text.ts';

/** A FileChange is one. A shell write has `proposed` only where its result is known. */
export interface ProposedWrite extends Pick<FileChange, 'file'>, Partial<Pick<FileChange, 'proposed'>> {
  /** `file` may be a folder, and all in it is removed, moved or replaced. */
  withContents?: boolean;
}

function writesUnder({ machine }: Setting, { order, path }: Lock, write: ProposedWrite): ProposedWrite[] {
  const { fs } = machine;
  if (write.withContents && fs.stat(write.file)?.kind === 'folder') {
    const folder = fs.realPath(write.file) ?? write.file;
    return filesAt(machine, order.base, path)
      .filter((file) => isInside(write.file, file) || isInside(folder, fs.realPath(file) ?? file))
      .map((file) => ({ file }));
  }
  return reachOf(machine, order.base, path, write.file) === undefined ? [] : [write];
}

async function breaks(setting: Setting, { order, tier }: Lock, { file, proposed }: ProposedWrite): Promise<boolean> {
  const { lockedTextOf } = await import('../../policy/order/locked-text.ts');
  const read = (name: string) => readText(setting.machine.fs, name);
  const before = lockedTextOf(setting, { order, tier }, file, read(file));
  // With the result unknown, it is enough that the file holds locked text, or would hold it once made.
  if (!proposed) return before !== '' || lockedTextOf(setting, { order, tier }, file, 'any text') !== '';
  return before !== lockedTextOf(setting, { order, tier }, file, proposed(read));
}

function refusal({ machine }: Setting, { tier, section }: Lock, { file, proposed }: ProposedWrite): Decision {
  const show = (name: string) => displayPath(machine, projectRootOf(machine), name);
  const what = section === undefined ? show(file) : `The section "${section}" of ${show(file)}`;
  const rest = proposed ? 'The rest of the file can be edited.' : 'To change the rest of the file, use an edit tool.';
  const sentences = [
    `${what} is locked (tier ${tier.name}, ${show(tier.file)}:${tier.line}), and this ${proposed ? 'would' : 'could'} change it.`,
    'Only a person may amend it.',
    `If it should change, draft the amendment as a unified diff in ${AMENDMENTS_FOLDER}/NAME.diff and tell the user;`,
    'until they apply it, the rule stands.',
    ...(section === undefined ? [] : [rest]),
  ];
  return { verdict: 'deny', control: lockIdOf({ tier }), message: sentences.join(' ') };
}

/** Refuses the first write that changes, or could change, text in a locked tier. Undefined if none does. */
export async function judgeLocks(writes: readonly ProposedWrite[], setting: Setting): Promise<Decision | undefined> {
  for (const lock of locksOf(setting)) {
    for (const write of writes.flatMap((candidate) => writesUnder(setting, lock, candidate))) {
      if (await breaks(setting, lock, write)) return refusal(setting, lock, write);
    }
  }
  return undefined;
}
