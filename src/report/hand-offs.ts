import type { HandOffs, HandOffStatus } from '../gate/ledger/hand-offs.ts';
import { counted } from '../system/words.ts';
import { padded, printableLine, type Style, wrap } from './terminal.ts';
import { shownTime } from './time.ts';

const COLORS = { done: 'green', pending: 'yellow', overdue: 'red', 'cannot-tell': 'yellow' } as const;
const INDENT = ' '.repeat(15);

function outcomeOf({ status, seenAt, seenOn, dueBy, why = '' }: HandOffStatus): string {
  if (status === 'done') return `First seen on the remote at ${shownTime(seenAt)}, in the branch ${seenOn}.`;
  if (status === 'cannot-tell') return why;
  return `Not seen on the remote so far. It ${status === 'pending' ? 'is' : 'was'} due by ${shownTime(dueBy)}.`;
}

function renderHandOff(handOff: HandOffStatus, style: Style): string[] {
  const { status, commit, branch = 'a detached head', owner = 'nobody in particular', folder, time } = handOff;
  const label = style.colors[COLORS[status]](padded(status.replace('-', ' '), INDENT.length - 2));
  const where = style.path(folder) === '.' ? '' : ` in ${style.path(folder)}`;
  const what = `Push of ${commit.slice(0, 7)} on ${branch}${where}, left to ${owner} at ${shownTime(time)}.`;
  return [
    ...wrap(printableLine(what), style.width, `  ${label}`, INDENT),
    ...wrap(printableLine(outcomeOf(handOff)), style.width, INDENT),
  ];
}

/** All that are open, and the last `mostDone` of the rest. Nothing for an empty ledger. */
export function renderHandOffs({ handOffs, skipped }: HandOffs, mostDone: number, style: Style): string[] {
  if (handOffs.length + skipped === 0) return [];
  const earlier = new Set(handOffs.filter(({ status }) => status === 'done').slice(0, -mostDone));
  return [
    style.colors.bold('Pushes left to someone else'),
    ...handOffs.flatMap((handOff) => (earlier.has(handOff) ? [] : renderHandOff(handOff, style))),
    ...(earlier.size > 0
      ? [style.colors.dim(`  and ${counted(earlier.size, 'earlier push', 'earlier pushes')}, done`)]
      : []),
    ...(skipped > 0 ? [`  Skipped ${counted(skipped, 'damaged line')} of the ledger.`] : []),
  ];
}
